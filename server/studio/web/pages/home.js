import { button, h } from "../dom.js";
import { exampleCard } from "../parts/cards.js";
import { promptBar } from "../parts/prompt_bar.js";
/** @import { Visit } from "../types.js" */

const IDEAS = [
  "Pull the lever to cross the river, then put the gem in the chest",
  "A dungeon with lava, a red key and a locked door",
  "Push the boulder aside to reach the campfire in a snowy forest",
  "Two robots carry a battery across a bridge",
];

/** @param {Visit} visit */
export async function homePage(visit) {
  const bar = promptBar(visit);
  const { examples, database, version } = visit.about;
  return h(
    "section",
    "page",
    h(
      "div",
      "hero",
      h("h1", {}, "Make a world from a sentence"),
      h("p", {}, "It is laid out, proved winnable and stored. Then an agent plays it, or you do."),
      bar.element,
      h("div", "ideas", ...IDEAS.map((idea) => button(idea, null, () => bar.submit(idea), "chip"))),
    ),
    h("h2", "heading", "Or open an example"),
    h("div", "cards", ...examples.map(exampleCard)),
    h("footer", {}, `mcp-world ${version} · ${database}`),
  );
}
