// How a world came to be: its brief, what was ignored, the layout, each check and the proof.
import { get } from "../api.js";
import { h } from "../dom.js";
import { count, words } from "../format.js";
import { checkSteps, chips, proofStep, step } from "../parts/checks.js";
/** @import { Report, World } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

/**
 * A part of a brief in a few words, whatever fields it has.
 * @type {(value: unknown) => string}
 */
function phrase(value) {
  if (value === null || typeof value !== "object") return words(`${value}`);
  if (Array.isArray(value)) return value.map(phrase).join(", ");
  const [[, head] = ["", ""], ...rest] = Object.entries(value);
  const details = rest.map(([name, own]) => {
    if (own === head) return "";
    if (name === "count" && own === 0) return "· several";
    if (own === true) return `· ${words(name)}`;
    return name === "thing"
      ? `· ${phrase(own)}`
      : `${name === "target" ? "→" : `· ${words(name)}`} ${phrase(own)}`;
  });
  return [phrase(head), ...details].join(" ");
}

/** @param {World} world */
function briefStep({ brief = {}, design }) {
  const parts = Object.entries(brief).flatMap(([name, value]) => [
    h("dt", {}, words(name)),
    h("dd", {}, chips([value].flat().map(phrase))),
  ]);
  const attempts = design?.attempts.map(({ stage, number, ok, errors }) =>
    h("p", "attempt", `${stage} ${number}: ${ok ? "accepted" : errors.join("\n")}`),
  );
  return step(
    design?.fallback ? "warned" : "passed",
    "Brief",
    design && h("p", {}, design.fallback ?? `Written by ${design.model}`),
    ...(attempts ?? []),
    h("dl", "brief", ...parts),
  );
}

/** @param {World} world */
function ignoredStep({ ignored = [] }) {
  if (ignored.length === 0) return step("passed", "Nothing ignored");
  return step(
    "warned",
    "Ignored",
    ...ignored.map(({ part, why }) => h("p", {}, h("q", {}, part), ` ${why}`)),
  );
}

/** @param {World} world */
function layoutStep({ width, height, entities, movement, view }) {
  const sight = view.kind === "everything" ? "full" : view.kind;
  const text = `${width}×${height}, ${count(entities, "thing")}, ${movement} moves, ${sight} sight`;
  return step("passed", "Layout", h("p", "beside", text));
}

/** @type {(world: World, signal: AbortSignal) => Panel} */
export function stagesPanel(world, signal) {
  const waiting = step("skipped", "Checking…");
  const asked = world.brief ? [briefStep(world), ignoredStep(world)] : [];
  const element = h("ol", "steps", ...asked, layoutStep(world), waiting);
  get("report", { world: world.world }, signal).then((/** @type {Report} */ report) => {
    waiting.replaceWith(...checkSteps(report), proofStep(report, world.difficulty) || "");
  });
  return { element };
}
