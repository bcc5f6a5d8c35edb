import { empty, go, h, row, select, table } from "../dom.js";
import { ago, score, statusPill, titleOf } from "../format.js";
import { thumbnail } from "../parts/cards.js";
import { pager } from "../parts/pager.js";
/** @import { EpisodeRow, Visit } from "../types.js" */

const COLUMNS = ["World", "Status", "Tick", "Reward", "Refused", "Last played"];
/** @type {[string, string][]} */
const FILTERS = [
  ["", "All"],
  ["live", "Live now"],
  ["running", "Running"],
  ["won", "Won"],
  ["lost", "Lost"],
  ["timed_out", "Timed out"],
];

/** @param {EpisodeRow} episode */
function episodeRow(episode) {
  const name = h("span", {}, titleOf(episode), h("small", {}, `Episode ${episode.number}`));
  return row(
    h("a", { href: `#/episode/${episode.episode}` }, thumbnail({ world: episode.world }), name),
    statusPill(episode.status),
    `${episode.tick} / ${episode.max_steps}`,
    score(episode.reward),
    `${episode.refused}`,
    ago(episode.active_at),
  );
}

/** @param {EpisodeRow[]} rows */
function draw(rows) {
  if (rows.length) return h("div", "episodes panel", table(COLUMNS, ...rows.map(episodeRow)));
  return empty("No episodes here yet. Those that any host plays on this database appear as they start.");
}

/** @param {Visit} visit */
export async function episodesPage({ query, signal }) {
  const world = query.get("world") ?? "";
  const status = query.get("status") ?? "";
  const filter = select("Status", FILTERS, status, (wanted) => go("episodes", { world, status: wanted }));
  filter.autofocus = status !== "";
  const list = pager(
    "episodes",
    () => (status === "live" ? { live: true } : { world, status }),
    draw,
    signal,
  );
  await list.restart();
  const title = h("h1", {}, world ? `Episodes of world ${world.slice(0, 8)}` : "Episodes");
  return h("section", "page", h("div", "page-head", title, filter), list.element);
}
