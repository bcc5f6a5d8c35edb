// The calls with their answers, a model's words and the talk, a page at a time around the playhead.
import { coalesced, get } from "../api.js";
import { button, empty, fill, h } from "../dom.js";
import { compact, score } from "../format.js";
/** @import { Child } from "../dom.js" */
/** @import { Entry, Log, Note } from "../types.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Panel } from "./tabs.js" */

/** @type {(note: Note) => Child[]} */
function noteParts({
  model,
  text,
  thinking,
  error,
  input_tokens: read,
  output_tokens: written,
  milliseconds,
}) {
  return [
    thinking && h("details", {}, h("summary", {}, "Thinking"), h("p", {}, thinking)),
    text && h("p", {}, text),
    error && h("p", "problem", error),
    h(
      "small",
      {},
      `${model} · ${compact(read)} in, ${compact(written)} out · ${(milliseconds / 1000).toFixed(1)} s`,
    ),
  ];
}

/** @type {(entry: Entry, named: boolean) => [style: string, ...parts: Child[]]} */
function entryParts(entry, named) {
  const who = (named || entry.kind === "talk") && h("strong", {}, `${entry.agent || "The world"} `);
  if (entry.kind === "note") return ["note", who, ...noteParts(entry.note)];
  if (entry.kind === "talk") {
    const listeners = `${entry.private ? "privately to" : "heard by"} ${entry.heard_by.join(", ") || "nobody"}`;
    return ["talk", who, h("small", {}, listeners), h("p", {}, entry.text)];
  }
  return [
    entry.ok ? (entry.routine ? "routine" : "deed") : "refused",
    entry.reward !== 0 && h("span", "reward", `${entry.reward > 0 ? "+" : ""}${score(entry.reward)}`),
    who,
    h("code", {}, entry.call),
    h("p", {}, entry.absent ? "Out of time for this round." : entry.text),
  ];
}

/** @type {(playhead: Playhead, kinds: "all" | "talk") => Panel} */
export function logPanel(playhead, kinds) {
  const list = h("ol", "log");
  const nothing = empty(kinds === "talk" ? "Nothing was said in these ticks." : "No calls yet.");
  const earlier = button("Earlier", "back", () => playhead.seek(log.after), "quiet");
  const later = button("Later", "forward", () => playhead.seek(log.last + 1), "quiet");
  const element = h("div", { hidden: true }, earlier, list, nothing, later);
  /** @type {Log} */
  let log = { after: 0, last: -1, latest: 0, entries: [] };
  /** @type {{key: string, tick: number, item: HTMLElement}[]} */
  let shown = [];
  let loadedFor = "";
  let scrolledFor = "";

  /** @param {Entry} entry */
  function itemOf(entry) {
    const [style, ...parts] = entryParts(entry, playhead.frame.agents.length > 1);
    const tick = h(
      "button",
      { className: "tick", tabIndex: -1, ariaLabel: `Tick ${entry.tick}` },
      `${entry.tick}`,
    );
    tick.onclick = () => playhead.seek(entry.tick);
    return h("li", style, tick, h("div", {}, ...parts));
  }

  // Entries that are there already keep their elements, and so what is selected or unfolded in them.
  function draw() {
    const entries = log.entries.filter(({ kind }) => kinds === "all" || kind === kinds);
    const keys = entries.map((entry) => JSON.stringify(entry));
    if (shown.some(({ key }, index) => key !== keys[index])) fill(list, ...(shown = []));
    for (const entry of entries.slice(shown.length)) {
      shown.push({ key: keys[shown.length], tick: entry.tick, item: list.appendChild(itemOf(entry)) });
    }
    nothing.hidden = entries.length > 0;
    earlier.hidden = log.after === 0;
    later.hidden = log.last === log.latest;
    element.hidden = false;
  }

  /** @param {number} now */
  function highlight(now) {
    for (const { tick, item } of shown)
      item.dataset.when = tick < now ? "past" : tick === now ? "now" : "future";
    const current = shown.findLast(({ tick }) => tick <= now);
    const scroller = element.parentElement;
    const place = `${now} ${current?.key}`;
    if (!scroller?.clientHeight || place === scrolledFor) return;
    scrolledFor = place;
    scroller.scrollTop = (current?.item.offsetTop ?? 0) - scroller.clientHeight / 2;
  }

  const update = coalesced(async () => {
    const { tick, last_tick: latest, run } = playhead.frame;
    const view = `${playhead.agent} ${latest} ${run?.running}`;
    const onPage = (tick > log.after || log.after === 0) && tick <= log.last;
    // A model's words may come without a new tick.
    if (!onPage || view !== loadedFor || (tick === latest && playhead.live)) {
      log = await get("log", playhead.query, playhead.signal);
      loadedFor = view;
      draw();
    }
    highlight(playhead.frame.tick);
  });
  return { element, update };
}
