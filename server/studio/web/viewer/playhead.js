// Which tick of a subject is on show, and how. The viewer's parts watch it, and ask it to move.
import { coalesced, get } from "../api.js";
import { onChange, sleep } from "../changes.js";
/** @import { Area, Frame, Query } from "../types.js" */

const TICK_MS = 150;
// Behind an agent that is still playing by more ticks than this, playback jumps ahead.
const MAX_LAG = 400;

export class Playhead {
  /** The tick that was last asked for; the frame follows it. */
  wanted = 0;
  /** Whose view; empty for the whole world. */
  agent = "";
  plan = false;
  /** @type {Area | undefined} the part of the map to draw, if not all */
  area;
  speed = 1;
  /** Moving on by itself, or at the end and waiting for more. */
  playing = false;
  /** The keyboard plays the episode. */
  byHand = false;

  /** @type {((frame: Frame) => unknown)[]} */
  #watchers = [];
  #advancing = false;

  /**
   * @param {Query} subject
   * @param {{tick?: number, byHand?: boolean}} start
   * @param {AbortSignal} signal
   */
  static async open(subject, { tick, byHand = false }, signal) {
    const playhead = new Playhead(subject, await get("frame", { ...subject, tick }, signal), signal);
    playhead.byHand = byHand;
    return playhead;
  }

  /**
   * @param {Query} subject
   * @param {Frame} frame
   * @param {AbortSignal} signal
   */
  constructor(subject, frame, signal) {
    this.subject = subject;
    this.frame = frame;
    this.signal = signal;
    this.wanted = frame.tick;
    if (frame.episode) onChange(() => (this.live || this.frame.run?.running ? this.refresh() : null), signal);
  }

  /** Whether more ticks may come. */
  get live() {
    return this.frame.episode?.status === "running";
  }

  /** The arguments that ask for what is on show. */
  get query() {
    return { ...this.subject, tick: this.frame.tick, agent: this.agent, plan: this.plan };
  }

  /** @param {(frame: Frame) => unknown} watcher  called now, and after each change */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.frame);
  }

  refresh = coalesced(async () => {
    this.frame = await get(
      "frame",
      { ...this.query, ...this.area, tick: this.byHand ? undefined : this.wanted },
      this.signal,
    );
    if (this.byHand) this.wanted = this.frame.tick;
    if (!this.live) this.byHand = false;
    if (!this.live && this.frame.tick === this.frame.last_tick) this.playing = false;
    this.#tell();
    this.#advance();
  });

  /** @param {Partial<Pick<Playhead, "agent" | "area" | "plan" | "speed" | "byHand" | "playing">>} changes */
  set(changes) {
    Object.assign(this, changes);
    return this.refresh();
  }

  /** @param {number} tick */
  seek(tick) {
    this.wanted = Math.max(0, Math.min(tick, this.frame.last_tick));
    return this.set({ playing: this.live && this.wanted === this.frame.last_tick, byHand: false });
  }

  /** @param {number} ticks */
  step(ticks) {
    return this.seek(this.wanted + ticks);
  }

  play() {
    if (!this.live && this.frame.tick === this.frame.last_tick) this.wanted = 0;
    return this.set({ playing: true, byHand: false });
  }

  toggle() {
    return this.playing ? this.set({ playing: false }) : this.play();
  }

  /**
   * Handles the keys that are meant for the page as a whole.
   * @param {(key: string) => (() => unknown) | false | undefined} actionFor
   */
  onKey(actionFor) {
    /** @param {KeyboardEvent} event */
    const listener = (event) => {
      const { key, target } = event;
      const takers = key === " " ? "input, select, button, summary" : "input, select, [role=tab]";
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target instanceof Element && target.matches(takers) && key !== "Escape") return;
      const action = actionFor(key.length === 1 ? key.toLowerCase() : key);
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listener, { signal: this.signal });
  }

  #tell() {
    for (const watcher of this.#watchers) watcher(this.frame);
  }

  async #advance() {
    if (this.#advancing) return;
    this.#advancing = true;
    await sleep(TICK_MS / this.speed);
    this.#advancing = false;
    const { tick, last_tick: last } = this.frame;
    if (!this.playing || tick === last || tick !== this.wanted) return;
    this.wanted = this.live && last - tick > MAX_LAG ? last : tick + 1;
    await this.refresh();
  }
}
