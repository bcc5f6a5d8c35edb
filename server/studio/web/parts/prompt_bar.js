// A prompt, its options and Generate. It goes to the new world's page.
import { lines, send } from "../api.js";
import { button, fill, go, h, messageOf, select, wasAborted } from "../dom.js";
/** @import { Visit, World } from "../types.js" */

/** @type {[string, string][]} */
const SIGHTS = [
  ["", "As prompted"],
  ["everything", "Everything"],
  ["square", "Square"],
  ["cone", "Cone"],
];

// The options last from one world to the next.
const chosen = { difficulty: "", size: "", view: "", model: true };

/** @type {(name: string, control: HTMLElement) => HTMLElement} */
const labelled = (name, control) => h("label", "option", h("span", {}, name), control);

/**
 * @param {Visit} visit
 * @param {World} [world]  the one on show, whose prompt can be rerolled
 */
export function promptBar({ about, signal }, world) {
  const prompt = h("input", {
    ariaLabel: "Prompt",
    placeholder: "Describe a world, and what wins it",
    value: world?.prompt ?? "",
    required: true,
    autofocus: !world,
  });
  const seed = h("input", { placeholder: "random", inputMode: "numeric", size: 7 });
  const size = h("input", { placeholder: "auto", value: chosen.size, size: 7, title: "Such as 24x16" });
  size.oninput = () => (chosen.size = size.value);
  const model = h("input", { type: "checkbox", checked: chosen.model });
  model.onchange = () => (chosen.model = model.checked);
  /** @type {[string, string][]} */
  const levels = ["", ...about.difficulties].map((level) => [level, level || "As prompted"]);
  const progress = h("div", { className: "progress", role: "status" });
  let attempt = new AbortController();

  async function generate() {
    attempt.abort();
    attempt = new AbortController();
    const own = attempt;
    const cancel = button("Cancel", null, () => (own.abort(), fill(progress)), "quiet");
    fill(progress, h("p", "working", "Writing the brief, laying it out and proving it…", cancel));
    try {
      const options = { method: "POST", body: prompt.value, signal: AbortSignal.any([signal, own.signal]) };
      for await (const event of lines(await send("generate", { ...chosen, seed: seed.value }, options))) {
        if (event.error) throw new Error(event.error);
        if (event.attempt) progress.append(h("p", "attempt", event.attempt));
        if (!event.world) continue;
        fill(progress);
        go(`world/${event.world}`);
      }
    } catch (error) {
      if (!wasAborted(error)) fill(progress, h("p", "problem", messageOf(error)));
    }
  }

  function reroll() {
    seed.value = "";
    form.requestSubmit();
  }

  const form = h(
    "form",
    { className: "prompt-bar", onsubmit: (event) => (event.preventDefault(), generate()) },
    h("div", "ask", prompt, world && button("Reroll", "dice", reroll), h("button", "primary", "Generate")),
    h(
      "div",
      "options",
      labelled(
        "Difficulty",
        select("Difficulty", levels, chosen.difficulty, (level) => (chosen.difficulty = level)),
      ),
      labelled(
        "Sight",
        select("Sight", SIGHTS, chosen.view, (view) => (chosen.view = view)),
      ),
      labelled("Size", size),
      labelled("Seed", seed),
      about.model && h("label", "option", model, h("span", {}, `Design with ${about.model}`)),
    ),
    progress,
  );

  /** @param {string} text */
  function submit(text) {
    prompt.value = text;
    form.requestSubmit();
  }
  return { element: form, submit };
}
