// A text area with line numbers, which can go to the place that a fault names.
import { h, refill } from "../dom.js";

/**
 * Where in `text` a fault lies: at its line, at the id or word that it quotes, or at its first field.
 * @type {(fault: string, text: string) => [start: number, end: number] | undefined}
 */
function locate(fault, text) {
  const line = Number(fault.match(/line (\d+)/)?.[1]);
  if (line) {
    const lines = text.split("\n", line);
    const end = lines.join("\n").length;
    return [end - (lines.at(-1)?.length ?? 0), end];
  }
  const names = [...(fault.match(/"[^"]+"/g) ?? []), `"${fault.match(/^\w+/)}"`];
  for (const name of names) {
    const declared = text.indexOf(`"id": ${name}`);
    const start = text.indexOf(name, declared);
    if (start >= 0) return [start, start + name.length];
  }
  return undefined;
}

/**
 * @param {string} value
 * @param {() => void} onEdit
 */
export function codeBox(value, onEdit) {
  const area = h("textarea", { value, ariaLabel: "The world's spec", spellcheck: false, wrap: "off" });
  const gutter = h("pre", { ariaHidden: "true" });

  function number() {
    const length = area.value.split("\n").length;
    refill(gutter, length, () => [Array.from({ length }, (_, index) => index + 1).join("\n")]);
  }
  function edited() {
    number();
    onEdit();
  }
  area.oninput = edited;
  area.onscroll = () => (gutter.scrollTop = area.scrollTop);
  number();

  return {
    element: h("div", "code panel", gutter, area),
    text: () => area.value,
    /** @param {string} text */
    replace(text) {
      area.value = text;
      edited();
    },
    /** @param {string} fault */
    reveal(fault) {
      const place = locate(fault, area.value);
      if (!place) return;
      area.focus();
      area.setSelectionRange(...place);
      const line = area.value.slice(0, place[0]).split("\n").length;
      area.scrollTop = line * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
    },
  };
}
