// Playing by keyboard or pointer. The server says which call each key and button stands for.
import { post } from "../api.js";
import { h, refill, select } from "../dom.js";
import { words } from "../format.js";
/** @import { Call, Controls, CustomAction, Parameter } from "../types.js" */
/** @import { Playhead } from "./playhead.js" */

const ARROWS = [
  { name: "left", sign: "←", keys: ["ArrowLeft", "a"] },
  { name: "up", sign: "↑", keys: ["ArrowUp", "w"] },
  { name: "down", sign: "↓", keys: ["ArrowDown", "s"] },
  { name: "right", sign: "→", keys: ["ArrowRight", "d"] },
];
const WAIT = { tool: "wait", arguments: {}, label: "wait" };
// A held key must not go on playing long after it is let go.
const MAX_QUEUED = 8;

/** @type {(key: string) => ((controls: Controls) => Call | undefined) | undefined} */
function meaningOf(key) {
  const arrow = ARROWS.find(({ keys }) => keys.includes(key));
  if (arrow) return ({ arrows }) => arrows[arrow.name];
  if (/^[1-9e]$/.test(key)) return ({ choices }) => choices[key === "e" ? 0 : Number(key) - 1];
  return key === " " ? () => WAIT : undefined;
}

/** @param {Parameter} parameter */
function inputFor({ name, type, choices, min, max }) {
  if (choices)
    return select(
      name,
      choices.map((choice) => [choice, choice]),
    );
  const range = type === "integer" ? { type: "number", min: `${min ?? ""}`, max: `${max ?? ""}` } : {};
  return h("input", { ariaLabel: name, placeholder: name, required: true, ...range });
}

/** @type {(action: CustomAction, submit: (values: object) => void) => HTMLElement} */
function actionForm({ name, description, parameters }, submit) {
  const inputs = parameters.map(inputFor);
  const form = h(
    "form",
    { className: "joined", title: description },
    ...inputs,
    h("button", {}, words(name)),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const values = inputs.map(({ type, value }) => (type === "number" ? Number(value) : value));
    submit(Object.fromEntries(parameters.map((parameter, index) => [parameter.name, values[index]])));
    form.reset();
  };
  return form;
}

/** @param {Playhead} playhead */
export function handControls(playhead) {
  const element = h("div", { className: "hand", role: "group", ariaLabel: "Controls" });
  let queue = Promise.resolve();
  let queued = 0;

  /** @param {(controls: Controls) => Call | undefined} choose  is asked once the earlier calls are played */
  function act(choose) {
    if (queued === MAX_QUEUED) return;
    queued += 1;
    const played = queue.then(async () => {
      const { controls, turn } = playhead.frame;
      const call = controls && choose(controls);
      if (!call) return;
      await post("act", { ...playhead.subject, agent: turn }, JSON.stringify(call), playhead.signal);
      await playhead.refresh();
    });
    const done = () => void (queued -= 1);
    queue = played.then(done, done);
    return played.then();
  }

  playhead.onKey((key) => {
    if (!playhead.byHand) return false;
    if (key === "Escape") return () => playhead.play();
    const choose = meaningOf(key);
    return choose && (() => act(choose));
  });

  /** @type {(call: Call | undefined, key: string, label?: string) => HTMLElement | undefined} */
  const keyButton = (call, key, label) =>
    call &&
    h("button", { ariaLabel: call.label, onclick: () => act(() => call) }, key && h("kbd", {}, key), label);

  /** @param {Controls} controls */
  function draw({ arrows, choices, custom, talk }) {
    const say = { name: "say", description: "", parameters: [{ name: "text", type: "text" }] };
    return [
      h("div", "joined", ...ARROWS.map(({ name, sign }) => keyButton(arrows[name], sign))),
      keyButton(WAIT, "Space", "wait"),
      ...choices.map((call, index) =>
        keyButton(call, index === 0 ? "E" : index < 9 ? `${index + 1}` : "", call.label),
      ),
      ...custom.map((action) =>
        actionForm(action, (values) =>
          act(() => ({ tool: "use", arguments: { action: action.name, arguments: values } })),
        ),
      ),
      talk && actionForm(say, (values) => act(() => ({ tool: "say", arguments: values }))),
    ];
  }

  playhead.watch(({ controls, turn, agents }) => {
    element.hidden = !playhead.byHand;
    refill(element, [controls, turn], () =>
      controls
        ? [agents.length > 1 && h("strong", {}, `${turn}:`), ...draw(controls)]
        : ["Waiting for the other agents."],
    );
  });
  return element;
}
