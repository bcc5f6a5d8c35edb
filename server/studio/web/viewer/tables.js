// One tick as data: the things in view, what an agent is told, and the database's rows.
import { coalesced, get } from "../api.js";
import { h, refill, row, table } from "../dom.js";
/** @import { Cell, Table, Thing } from "../types.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Panel } from "./tabs.js" */

const MAX_THINGS = 500;

/** @type {(point: (cell: Cell | null) => void) => Panel} */
export function thingsPanel(point) {
  const element = h("div", { className: "data", onpointerleave: () => point(null) });
  /** @param {Thing} thing */
  const thingRow = ({ id, about, pos }) =>
    Object.assign(row(h("code", {}, id), `${pos}`, about), { onpointerenter: () => point(pos) });
  return {
    element,
    update: ({ board: { things } }) =>
      refill(element, things, () => [
        table(["id", "cell", "what"], ...things.slice(0, MAX_THINGS).map(thingRow)),
        things.length > MAX_THINGS && h("small", {}, `The first ${MAX_THINGS} of ${things.length}.`),
      ]),
  };
}

/** @type {(playhead: Playhead) => Panel} */
export function observationPanel(playhead) {
  const element = h("div", "data");
  const update = coalesced(async () => {
    const { agent, text } = await get("observation", playhead.query, playhead.signal);
    refill(element, text, () => [
      h("small", {}, `What observe tells ${agent} at this tick`),
      h("pre", {}, text),
    ]);
  });
  return { element, update };
}

/** @param {Table} found */
function tableView({ name, sql, rebuilt, columns, rows, more }) {
  const note = rows.length === 0 ? "no rows" : rebuilt ? "replayed to this tick" : "";
  const cells = rows.map((values) => row(...values.map((value) => value ?? h("small", {}, "NULL"))));
  return h(
    "section",
    {},
    h("h3", { title: sql }, name, h("small", {}, note)),
    rows.length > 0 && h("div", { className: "wide", tabIndex: 0 }, table(columns, ...cells)),
    more && h("small", {}, `The first ${rows.length} rows.`),
  );
}

/** @type {(playhead: Playhead) => Panel} */
export function rowsPanel(playhead) {
  const element = h("div", "data rows");
  const update = coalesced(async () => {
    /** @type {{tables: Table[]}} */
    const { tables } = await get("rows", playhead.query, playhead.signal);
    const fullFirst = tables.toSorted((a, b) => Math.sign(b.rows.length) - Math.sign(a.rows.length));
    refill(element, tables, () => fullFirst.map(tableView));
  });
  return { element, update };
}
