// Builds elements. A string is always text: nothing in the Studio is parsed as HTML.
import { address } from "./api.js";
/** @import { Query } from "./types.js" */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties  a string is the class
 * @param {Child[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills the element only if `data` differs from last time, which keeps focus and half-typed text.
 * @type {(element: Element, data: unknown, children: () => Child[]) => void}
 */
export function refill(element, data, children) {
  const key = JSON.stringify(data ?? null);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  fill(element, ...children());
}

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const ICONS = {
  back: "M10 3.5 5.5 8l4.5 4.5",
  forward: "M6 3.5 10.5 8 6 12.5",
  first: "M4 3.5v9M12 3.5 7.5 8l4.5 4.5",
  last: "M12 3.5v9M4 3.5 8.5 8 4 12.5",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  stop: "M4 4h8v8H4z",
  check: "m3.5 8.5 3 3 6-7",
  cross: "m4.5 4.5 7 7m0-7-7 7",
  dash: "M5 8h6",
  warn: "M8 4v5m0 3v0",
  dice: "M2.5 2.5h11v11h-11zM5.5 5.5v0M8 8v0M10.5 10.5v0",
  keys: "M1.5 4h13v8h-13zM4.5 6.7v0M8 6.7v0M11.5 6.7v0M5.5 9.5h5",
  route: "M2.5 13h5V8h6V3M11.5 5l2-2 2 2",
  branch: "M4.5 2.5v11M4.5 10c0-3 7-1 7-6.5M9.5 5l2-2 2 2",
  edit: "m3 13 .7-3L11 2.7 13.3 5 6 12.3z",
  save: "M8 2.5V10M5 7l3 3 3-3M3 13.5h10",
  zoom: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5 14 14M5 7h4M7 5v4",
  theme: "M8 2a6 6 0 1 0 6 6.5A4.6 4.6 0 0 1 8 2",
};
/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** @type {(label: string, symbol: Icon | null, onclick: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (label, symbol, onclick, className = "") =>
  h("button", { type: "button", className, onclick }, symbol && icon(symbol), label);

/** @type {(label: string, symbol: Icon, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (label, symbol, onclick) =>
  Object.assign(button("", symbol, onclick, "quiet"), { ariaLabel: label, title: label });

/**
 * @param {string} ariaLabel
 * @param {[value: string, label: string][]} choices
 * @param {string} value
 * @param {(value: string) => unknown} [onchange]
 */
export function select(ariaLabel, choices, value = choices[0][0], onchange) {
  const options = choices.map(([own, label]) => h("option", { value: own, selected: own === value }, label));
  const element = h("select", { ariaLabel }, ...options);
  element.onchange = () => onchange?.(element.value);
  return element;
}

/** @type {(columns: string[], ...rows: HTMLElement[]) => HTMLTableElement} */
export const table = (columns, ...rows) =>
  h(
    "table",
    {},
    h("thead", {}, h("tr", {}, ...columns.map((name) => h("th", {}, name)))),
    h("tbody", {}, ...rows),
  );

/** @type {(...cells: Child[]) => HTMLTableRowElement} */
export const row = (...cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));

/** @type {(text: string) => HTMLElement} */
export const empty = (text) => h("p", "empty", text);

/** @type {(page: string, query?: Query) => void} */
export const go = (page, query) => location.assign(address(`#/${page}`, query));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const wasAborted = (error) => error instanceof DOMException && error.name === "AbortError";
