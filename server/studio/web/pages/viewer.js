// A world with its plan, or an episode: the board, the scrubber and the panels beside them.
import { get, post } from "../api.js";
import { empty, h } from "../dom.js";
import { count, groups, titleOf } from "../format.js";
import { boardView } from "../parts/board.js";
import { promptBar } from "../parts/prompt_bar.js";
import { episodeButtons, viewButtons, worldButtons } from "../viewer/buttons.js";
import { handControls } from "../viewer/hand.js";
import { logPanel } from "../viewer/log.js";
import { objectivePanel } from "../viewer/objective.js";
import { Playhead } from "../viewer/playhead.js";
import { stagesPanel } from "../viewer/stages.js";
import { observationPanel, rowsPanel, thingsPanel } from "../viewer/tables.js";
import { tabs } from "../viewer/tabs.js";
import { transport } from "../viewer/transport.js";
/** @import { Mark } from "../parts/board.js" */
/** @import { Frame, Visit, World } from "../types.js" */

const MAX_UNTAGGED_SIDE = 48;

/** @type {(playhead: Playhead, world: World) => string} */
function factsOf({ frame }, world) {
  const facts = [
    frame.episode && `Episode ${frame.episode.number}`,
    `${world.width}×${world.height}`,
    world.difficulty?.level,
    world.proved
      ? `${world.optimal ? "shortest plan" : "plan of"} ${count(world.plan_rounds, "step")}`
      : "unproved",
    world.seed && `seed ${world.seed}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * Over each cell with agents in view: their names, where those help, and what they have just said.
 * @type {(frame: Frame) => Mark[]}
 */
function nameTags({ agents, board }) {
  const inView = new Set(board.things.map(({ id }) => id));
  const hardToFind = agents.length > 1 || Math.max(board.width, board.height) > MAX_UNTAGGED_SIDE;
  const tagged = agents.filter(({ id, says }) => inView.has(id) && (says || hardToFind));
  return groups(tagged, ({ pos }) => pos).map((here) => ({
    cell: here[0].pos,
    kind: here.some(({ says }) => says) ? "speech" : "name",
    label: here.map(({ id, says }) => (says ? `${id}: ${says}` : id)).join("\n"),
  }));
}

/** @type {(visit: Visit, playhead: Playhead) => Promise<HTMLElement>} */
async function viewer(visit, playhead) {
  const { episode, agents } = playhead.frame;
  /** @type {World} */
  const world = await get("world", playhead.subject, visit.signal);
  const board = boardView((area) => (area || playhead.area) && playhead.set({ area }));
  playhead.watch((frame) => {
    board.show(frame.board, nameTags(frame));
    board.follow((frame.agents.find(({ id }) => id === playhead.agent) ?? frame.agents[0]).pos);
  });

  const panels = tabs(playhead, episode ? "Log" : "Design", {
    Design: () => stagesPanel(world, visit.signal),
    Log: () => logPanel(playhead, "all"),
    ...(agents.length > 1 || episode ? { Talk: () => logPanel(playhead, "talk") } : {}),
    Things: () => thingsPanel(board.point),
    Observe: () => observationPanel(playhead),
    Rows: () => rowsPanel(playhead),
  });
  const prompt = world.brief && world.prompt && !episode && promptBar(visit, world).element;
  const name = titleOf(prompt ? { ...world, prompt: "" } : world);
  const title = h("div", "title", h("h1", { title: name }, name), h("p", {}, factsOf(playhead, world)));
  const buttons = episode ? episodeButtons(visit, playhead) : worldButtons(visit, playhead);
  return h(
    "section",
    "workspace viewer",
    prompt,
    h("div", "title-bar", title, buttons),
    h(
      "div",
      "stage panel",
      viewButtons(playhead),
      board.element,
      handControls(playhead),
      transport(playhead),
    ),
    h("aside", {}, objectivePanel(playhead, world), panels),
  );
}

/** @param {Visit} visit */
export async function worldPage(visit) {
  return viewer(visit, await Playhead.open({ world: visit.id }, { tick: 0 }, visit.signal));
}

/** @param {Visit} visit */
export async function episodePage(visit) {
  const { id, query, signal } = visit;
  const tick = query.has("tick") ? Number(query.get("tick")) : undefined;
  const playhead = await Playhead.open({ episode: id }, { tick, byHand: query.has("hand") }, signal);
  if (playhead.byHand) playhead.refresh();
  else if (query.has("watch") || (tick === undefined && playhead.live)) playhead.play();
  // So that reloading neither replays from that tick nor takes the controls again.
  if (query.has("watch") || query.has("hand")) history.replaceState(null, "", `#/episode/${id}`);
  return viewer(visit, playhead);
}

/** @param {Visit} visit */
export async function examplePage({ id, signal }) {
  const { world } = await post("load", { example: id }, "", signal);
  location.replace(`#/world/${world}`);
  return empty("Opening…");
}
