// The verifier's report, as steps down a line.
import { h, icon } from "../dom.js";
import { count, words } from "../format.js";
/** @import { Child, Icon } from "../dom.js" */
/** @import { Difficulty, Report } from "../types.js" */

/** @type {Record<string, Icon>} */
const SIGNS = { passed: "check", failed: "cross", warned: "warn", skipped: "dash" };
/** @type {Record<string, string>} */
const FINDINGS = { yes: "needed", no: "not needed", unknown: "undecided" };

/** @type {(state: string, title: string, ...body: Child[]) => HTMLElement} */
export const step = (state, title, ...body) =>
  h(
    "li",
    `step ${state}`,
    h("span", { className: "sign", role: "img", ariaLabel: state }, icon(SIGNS[state])),
    h("div", {}, h("h3", {}, title), ...body),
  );

/** @param {string[]} texts */
export const chips = (texts) => h("div", "chips", ...texts.map((text) => h("span", "chip", text)));

/**
 * @param {Report} report
 * @param {(fault: string) => HTMLElement} showFault
 */
export function checkSteps(report, showFault = (fault) => h("p", {}, fault)) {
  return report.checks.map(({ name, ok, message, faults }) => {
    if (!faults) return step(ok ? "passed" : "skipped", words(name), h("p", "beside", message));
    const undecided = name === "solvable" && report.solvable === "unknown";
    return step(undecided ? "warned" : "failed", words(name), ...faults.map(showFault));
  });
}

/** @type {(report: Report, difficulty?: Difficulty) => HTMLElement | false} */
export const proofStep = (report, difficulty = report.difficulty) =>
  report.valid &&
  step(
    "passed",
    "Proof",
    difficulty &&
      h(
        "p",
        "beside",
        `${difficulty.level}: ${count(difficulty.length, "step")}, depth ${difficulty.depth}, ${count(difficulty.traps, "trap")}`,
      ),
    chips(report.gates.map(({ entity, kind, needed }) => `${entity} · ${kind} ${FINDINGS[needed]}`)),
  );
