// How the game stands: status, reward, and each agent's clauses.
import { fill, h, icon, refill } from "../dom.js";
import { groups, score, statusPill } from "../format.js";
/** @import { Agent, Clause, World } from "../types.js" */
/** @import { Playhead } from "./playhead.js" */

/** @type {(clause: Clause, loses: boolean) => HTMLElement} */
function clauseItem({ clause, satisfied, progress }, loses) {
  const state = loses ? (satisfied ? "failed" : "skipped") : satisfied ? "passed" : "open";
  const sign = loses ? icon(satisfied ? "cross" : "warn") : satisfied && icon("check");
  return h(
    "li",
    `clause ${state}`,
    h("span", { className: "sign", role: "img", ariaLabel: satisfied ? "true" : "false" }, sign),
    h("span", {}, loses ? `Lose if ${clause}` : clause, progress && h("small", {}, ` ${progress[0]} done`)),
  );
}

/** @param {Agent} agent */
const objectiveOf = ({ clauses, fail_when: losing }) => [clauses, losing];

/** @type {(side: Agent[], named: boolean) => HTMLElement} */
function sideView(side, named) {
  const [{ clauses, fail_when: losing = [] }] = side;
  const items = [
    ...clauses.map((own) => clauseItem(own, false)),
    ...losing.map((own) => clauseItem(own, true)),
  ];
  const names = side.map(({ id, role }) => (role ? `${id} (${role})` : id)).join(", ");
  return h("div", {}, named && h("h3", {}, names), h("ul", {}, ...items));
}

/** @type {(name: string, value: string) => HTMLElement} */
const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", { title: value }, value));

/** @type {(playhead: Playhead, world: World) => HTMLElement} */
export function objectivePanel(playhead, { mission }) {
  const status = h("span", { role: "status" });
  const story = h("p", "mission");
  const figures = h("dl", "figures");
  const goals = h("div", "goals");
  const remark = h("p", { className: "problem", role: "status" });

  playhead.watch((frame) => {
    const agents = frame.agents.filter(({ id }) => !playhead.agent || id === playhead.agent);
    const waiting = playhead.live && frame.tick === frame.last_tick && playhead.playing;
    const following = waiting && frame.run?.running !== false;
    const state = following ? "live" : frame.episode || frame.status !== "running" ? frame.status : "plan";
    refill(status, state, () => [statusPill(state)]);
    fill(
      figures,
      figure("Tick", `${frame.tick} / ${frame.max_steps}`),
      figure("Reward", score(playhead.agent ? agents[0].reward : frame.reward)),
      figure("Holding", agents.flatMap(({ holding }) => holding).join(", ") || "–"),
    );
    refill(goals, [playhead.agent, agents.map(objectiveOf)], () =>
      groups(agents, objectiveOf).map((side) => sideView(side, frame.agents.length > 1)),
    );
    const own = agents.find(({ id }) => id === (playhead.agent || (playhead.byHand && frame.turn)));
    refill(story, own?.briefing, () => [[mission, own?.briefing].filter(Boolean).join("\n")]);
    refill(remark, frame.run?.remark, () => [frame.run?.remark]);
  });
  const head = h("div", "panel-head", h("h2", {}, "Objective"), status);
  return h("section", "objective panel", head, story, goals, figures, remark);
}
