// A listing, a page at a time. The newest page follows the database.
import { coalesced, get } from "../api.js";
import { onChange, sleep } from "../changes.js";
import { button, h, refill } from "../dom.js";
/** @import { Query } from "../types.js" */

const REFRESH_MS = 1000;

/**
 * @template Row
 * @param {string} name  of the request
 * @param {() => Query} filter
 * @param {(rows: Row[]) => HTMLElement} draw
 * @param {AbortSignal} signal
 */
export function pager(name, filter, draw, signal) {
  /** @type {number[]} where each page so far starts */
  const starts = [];
  let next = 0;
  const body = h("div");
  const newer = button("Newer", "back", () => (starts.pop(), turn()));
  const older = button("Older", "forward", () => (starts.push(next), turn()));
  const buttons = h("div", "pager", newer, older);

  const load = coalesced(async () => {
    const page = await get(name, { ...filter(), before: starts.at(-1) }, signal);
    refill(body, page.rows.length ? page.rows : filter(), () => [draw(page.rows)]);
    next = page.next;
    newer.disabled = starts.length === 0;
    older.disabled = !next;
    buttons.hidden = newer.disabled && older.disabled;
  });
  const turn = () => load().then(() => scrollTo(0, 0));
  // Rows do not move while the keyboard is among them.
  const follow = coalesced(async () => {
    if (starts.length === 0 && !body.contains(document.activeElement)) await load();
    await sleep(REFRESH_MS);
  });
  onChange(follow, signal);

  function restart() {
    starts.length = 0;
    return load();
  }
  return { element: h("div", {}, body, buttons), restart };
}
