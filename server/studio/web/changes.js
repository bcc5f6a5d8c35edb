// Tells the pages when any process has changed the database.
import { get } from "./api.js";
/** @import { Changes } from "./types.js" */

const PAUSE_MS = 60;
const RETRY_MS = 2000;

const events = new EventTarget();

/** @type {(listener: () => unknown, signal: AbortSignal) => void} */
export const onChange = (listener, signal) => events.addEventListener("change", listener, { signal });

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Never ends. A hidden tab stops asking, since a browser has only six connections for all its tabs.
 * @param {(changes: Changes | null) => void} show  gets null while the server does not answer
 */
export async function watchChanges(show) {
  for (let mark = ""; ;) {
    while (document.hidden) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
    /** @type {Changes | null} */
    const changes = await get("changes", { mark }).catch(() => null);
    show(changes);
    if (changes && changes.mark !== mark) events.dispatchEvent(new Event("change"));
    mark = changes?.mark ?? "";
    await sleep(changes ? PAUSE_MS : RETRY_MS);
  }
}
