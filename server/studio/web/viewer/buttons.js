// What can be done with a world or an episode, and how it is looked at.
import { address, post } from "../api.js";
import { button, find, go, h, icon, select } from "../dom.js";
/** @import { Visit } from "../types.js" */
/** @import { Playhead } from "./playhead.js" */

let lastPlayer = "solver";

/**
 * @param {Visit} visit
 * @param {(player: string) => unknown} run
 */
function runGroup({ about }, run) {
  /** @type {[string, string][]} */
  const players = [
    ["solver", "Solver"],
    ["model", about.model || "Model (start with --model)"],
    ["random", "Random"],
  ];
  const player = select("Who plays", players, lastPlayer, (chosen) => (lastPlayer = chosen));
  player.options[1].disabled = !about.model;
  return h(
    "div",
    "joined",
    player,
    button("Run agent", "play", () => run(player.value), "primary"),
  );
}

/** @type {(episode: string, player: string, tick: number) => Promise<void>} */
async function runAndWatch(episode, player, tick) {
  await post("run", { episode, player });
  go(`episode/${episode}`, { tick, watch: true });
}

/** @type {(visit: Visit, playhead: Playhead) => HTMLElement} */
export function worldButtons(visit, { frame: { world } }) {
  const start = async () => (await post("start", { world })).episode;
  return h(
    "div",
    "buttons",
    h("a", { className: "button quiet", href: address("#/episodes", { world }) }, "Episodes"),
    h("a", { className: "button", href: `#/edit/${world}` }, icon("edit"), "Edit"),
    button("Play by hand", "keys", async () => go(`episode/${await start()}`, { hand: true })),
    runGroup(visit, async (player) => runAndWatch(await start(), player, 0)),
  );
}

/** @type {(visit: Visit, playhead: Playhead) => HTMLElement} */
export function episodeButtons(visit, playhead) {
  const { subject } = playhead;
  const continues = () => playhead.live && playhead.frame.tick === playhead.frame.last_tick;

  // From an earlier tick, play goes on in a copy; after the end, in a new episode.
  async function another() {
    const { status, tick } = playhead.frame;
    const from = status === "running" ? tick : 0;
    return { from, episode: (await post("fork", { ...subject, tick: from })).episode };
  }

  const hand = button("Play by hand", "keys", async () => {
    if (!continues()) return go(`episode/${(await another()).episode}`, { hand: true });
    find("main").focus({ preventScroll: true }); // so that Space is a key of the game
    return playhead.set({ byHand: !playhead.byHand, playing: playhead.byHand });
  });
  const run = runGroup(visit, async (player) => {
    if (continues()) return post("run", { ...subject, player }).then(() => playhead.play());
    const { episode, from } = await another();
    return runAndWatch(episode, player, from);
  });
  const stop = button("Stop agent", "stop", () => post("stop", subject), "danger");

  playhead.watch(({ status, run: agent }) => {
    const label = continues() ? "Play by hand" : status === "running" ? "Play from here" : "Play again";
    /** @type {Node} */ (hand.lastChild).textContent = label;
    hand.ariaPressed = `${playhead.byHand}`;
    stop.hidden = !agent?.running;
    run.hidden = hand.hidden = !stop.hidden;
  });
  const world = h("a", { className: "button quiet", href: `#/world/${playhead.frame.world}` }, "World");
  return h("div", "buttons", world, hand, run, stop);
}

/** @param {Playhead} playhead */
export function viewButtons(playhead) {
  const { agents, world } = playhead.frame;
  /** @type {[string, string][]} */
  const views = ["", ...agents.map(({ id }) => id)].map((id) => [
    id,
    id ? `As ${id} sees it` : "Whole world",
  ]);
  const togglePlan = () => playhead.set({ plan: !playhead.plan });
  playhead.onKey((key) => key === "p" && togglePlan);
  const plan = button("Plan", "route", togglePlan);
  plan.title = "Draw the winning plan on the map (P)";

  const files = [
    ["Spec", "spec.json"],
    ["PNG", "picture.png"],
    ["GIF", "play.gif"],
  ].map(([label, file]) => {
    const download = `${world.slice(0, 8)}-${file}`;
    const link = h(
      "a",
      { className: "button quiet", download, title: `Download ${download}` },
      icon("save"),
      label,
    );
    playhead.watch(() => (link.href = address(`api/${file}`, playhead.query)));
    return link;
  });
  playhead.watch(() => (plan.ariaPressed = `${playhead.plan}`));
  const view = select("View", views, "", (agent) => playhead.set({ agent }));
  return h("div", "view-bar", view, plan, h("div", "files", ...files));
}
