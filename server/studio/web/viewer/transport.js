// The scrubber, its buttons and their keys.
import { h, icon, iconButton, refill, select } from "../dom.js";
/** @import { Playhead } from "./playhead.js" */

/** @type {[string, string][]} */
const SPEEDS = [0.5, 1, 2, 4, 16].map((speed) => [`${speed}`, `${speed}×`]);

/** @param {Playhead} playhead */
export function transport(playhead) {
  /** @type {Record<string, () => unknown>} */
  const keys = {
    Home: () => playhead.seek(0),
    ArrowLeft: () => playhead.step(-1),
    " ": () => playhead.toggle(),
    ArrowRight: () => playhead.step(1),
    End: () => playhead.seek(Infinity),
  };
  playhead.onKey((key) => !playhead.byHand && keys[key]);

  const toggle = iconButton("Play", "play", keys[" "]);
  toggle.className = "round";
  const slider = h("input", { type: "range", ariaLabel: "Tick", min: "0" });
  let dragging = false;
  slider.onpointerdown = () => (dragging = true);
  slider.onpointerup = slider.onpointercancel = () => (dragging = false);
  slider.oninput = () => playhead.seek(slider.valueAsNumber);
  const position = h("span", "position");

  playhead.watch(({ tick, last_tick: last }) => {
    const { playing } = playhead;
    refill(toggle, playing, () => [icon(playing ? "pause" : "play")]);
    toggle.title = toggle.ariaLabel = playing ? "Pause" : "Play";
    slider.max = `${last}`;
    if (!dragging) slider.value = `${playhead.wanted}`;
    slider.style.setProperty("--done", `${last && tick / last}`);
    position.textContent = `${tick} / ${last}`;
  });

  return h(
    "div",
    "transport",
    iconButton("First tick", "first", keys.Home),
    iconButton("Previous tick", "back", keys.ArrowLeft),
    toggle,
    iconButton("Next tick", "forward", keys.ArrowRight),
    iconButton("Latest tick", "last", keys.End),
    slider,
    position,
    select("Speed", SPEEDS, "1", (speed) => playhead.set({ speed: Number(speed) })),
  );
}
