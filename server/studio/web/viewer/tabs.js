// Panels behind tabs. Each is made when it is first chosen, and only the chosen one is kept up to date.
import { fill, h } from "../dom.js";
/** @import { Frame } from "../types.js" */
/** @import { Playhead } from "./playhead.js" */

/** @typedef {{element: HTMLElement, update?: (frame: Frame) => unknown}} Panel */

/** @type {(playhead: Playhead, first: string, makers: Record<string, () => Panel>) => HTMLElement} */
export function tabs(playhead, first, makers) {
  const names = Object.keys(makers);
  const body = h("div", { className: "tab-body", role: "tabpanel", tabIndex: 0 });
  const buttons = names.map((name, index) =>
    h("button", { role: "tab", onclick: () => choose(index) }, name),
  );
  /** @type {Panel[]} */
  const panels = [];
  let chosen = 0;

  /** @param {number} index */
  function choose(index) {
    chosen = index;
    buttons.forEach((tab, own) =>
      Object.assign(tab, { ariaSelected: `${own === index}`, tabIndex: own === index ? 0 : -1 }),
    );
    body.ariaLabel = names[index];
    panels[index] ??= makers[names[index]]();
    fill(body, panels[index].element);
    body.scrollTop = 0;
    panels[index].update?.(playhead.frame);
  }

  const list = h("div", { role: "tablist" }, ...buttons);
  list.onkeydown = ({ key }) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!way) return;
    choose((chosen + way + names.length) % names.length);
    buttons[chosen].focus();
  };
  choose(names.indexOf(first));
  playhead.watch((frame) => panels[chosen].update?.(frame));
  return h("section", "tabs panel", list, body);
}
