// A world as text, with the verifier's verdict on the map as it is typed.
import { post, send } from "../api.js";
import { button, fill, go, h, messageOf, wasAborted } from "../dom.js";
import { count } from "../format.js";
import { boardView } from "../parts/board.js";
import { checkSteps, proofStep, step } from "../parts/checks.js";
import { codeBox } from "../parts/code_box.js";
/** @import { Mark } from "../parts/board.js" */
/** @import { Board, Report, Visit } from "../types.js" */

const TYPING_PAUSE_MS = 120;
const FIRST_DRAFT = { example: "drawbridge" };

/**
 * The cells and things that a fault names. A cell in its remedy, after the semicolon, is a suggestion.
 * @type {(fault: string, board: Board) => Mark[]}
 */
function marksOf(fault, board) {
  const remedy = fault.includes(";") ? fault.lastIndexOf(";") : fault.length;
  /** @type {Mark[]} */
  const cells = [...fault.matchAll(/\((\d+), ?(\d+)\)/g)].map(({ 1: x, 2: y, index }) => ({
    cell: [Number(x), Number(y)],
    kind: index > remedy ? "remedy" : "wrong",
  }));
  const named = new Set(fault.slice(0, remedy).match(/[\p{L}\p{N}_-]+/gu));
  const things = board.things.filter(({ id }) => named.has(id));
  return [...cells, ...things.map(({ id, pos }) => ({ cell: pos, kind: "wrong", label: id }))];
}

/** @type {(report: Report) => [state: string, text: string]} */
function verdictOf({ valid, length = 0, solvable, checks }) {
  if (valid) return ["won", `Winnable in ${count(length, "step")}`];
  const faults = checks.flatMap((check) => (check.name === "solvable" ? [] : (check.faults ?? [])));
  if (faults.length) return ["lost", count(faults.length, "fault")];
  return solvable === "no" ? ["lost", "Cannot be won"] : ["timed_out", "Undecided"];
}

/** @param {Visit} visit */
export async function editorPage({ id, signal }) {
  const draftKey = `draft ${id}`;
  const original = await (await send("spec.json", id ? { world: id } : FIRST_DRAFT, { signal })).text();
  const code = codeBox(sessionStorage.getItem(draftKey) ?? original, edited);
  const board = boardView();
  const verdict = h("span", { role: "status" });
  const steps = h("ol", "steps panel");
  const store = button("Store and open", "check", storeWorld, "primary");
  const picker = h("input", { type: "file", hidden: true, onchange: openFile });
  /** @type {Board | undefined} the last that could be drawn */
  let drawn;
  let checking = new AbortController();
  let timer = 0;

  /** @type {(state: string, text: string) => void} */
  function announce(state, text) {
    Object.assign(verdict, { className: `pill ${state}`, textContent: text });
    store.disabled = state !== "won";
  }
  /** @param {string} fault */
  const faultLink = (fault) => button(fault, null, () => code.reveal(fault), "fault-link");

  /** @param {Report} report */
  function show(report) {
    announce(...verdictOf(report));
    const notes = report.notes.length > 0 && step("warned", "Notes", ...report.notes.map(faultLink));
    fill(steps, ...checkSteps(report, faultLink), proofStep(report), notes);
    board.element.classList.toggle("stale", !report.board);
    const latest = (drawn = report.board ?? drawn);
    const faults = report.checks.flatMap((check) => check.faults ?? []);
    if (latest)
      board.show(
        latest,
        faults.flatMap((fault) => marksOf(fault, latest)),
      );
  }

  async function check() {
    checking = new AbortController();
    try {
      show(await post("verify", {}, code.text(), AbortSignal.any([signal, checking.signal])));
    } catch (error) {
      if (wasAborted(error)) return;
      announce("lost", "Unreadable");
      fill(steps, step("failed", "Unreadable", faultLink(messageOf(error))));
      board.element.classList.add("stale");
    }
  }

  function edited() {
    checking.abort();
    announce("running", "Checking…");
    clearTimeout(timer);
    timer = setTimeout(check, TYPING_PAUSE_MS);
    try {
      sessionStorage.setItem(draftKey, code.text());
    } catch {
      sessionStorage.removeItem(draftKey); // too large to keep, and an older draft would mislead
    }
  }

  async function storeWorld() {
    go(`world/${(await post("load", {}, code.text(), signal)).world}`);
  }

  async function openFile() {
    const file = picker.files?.[0];
    if (file) code.replace(await file.text());
    picker.value = "";
  }

  function download() {
    const href = URL.createObjectURL(new Blob([code.text()]));
    h("a", { href, download: "world.json" }).click();
    URL.revokeObjectURL(href);
  }

  announce("running", "Checking…");
  check();
  const tools = [
    button("Open", null, () => picker.click(), "quiet"),
    button("Revert", null, () => code.replace(original), "quiet"),
    button("Download", "save", download),
  ];
  return h(
    "section",
    "workspace editor",
    h(
      "div",
      "title-bar",
      h("div", "title", h("h1", {}, "Editor"), verdict),
      h("div", "buttons", ...tools, store, picker),
    ),
    code.element,
    h("div", "verdict", board.element, steps),
  );
}
