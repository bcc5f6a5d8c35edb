import { empty, h } from "../dom.js";
import { worldCard } from "../parts/cards.js";
import { pager } from "../parts/pager.js";
/** @import { Visit, WorldRow } from "../types.js" */

/** @param {Visit} visit */
export async function worldsPage({ signal }) {
  const search = h("input", {
    type: "search",
    ariaLabel: "Search the prompts",
    placeholder: "Search the prompts",
  });
  /** @param {WorldRow[]} rows */
  function draw(rows) {
    if (rows.length) return h("div", "cards", ...rows.map(worldCard));
    return empty(search.value ? "No prompt holds those words." : "No worlds yet. Make one under Create.");
  }
  const list = pager("worlds", () => ({ containing: search.value }), draw, signal);
  search.oninput = list.restart;
  await list.restart();
  return h("section", "page", h("div", "page-head", h("h1", {}, "Worlds"), search), list.element);
}
