/** Where the viewer is in the replay. Every part of the page listens to this, and none to another. */

import { CORRECTIONS, Timeline, placeOf } from "./timeline.mjs";

export const SPEEDS = [0.5, 1, 2, 4];

/** How long tokens walk before the action of a step, in seconds. */
const WALK = 0.6;
const LIST = "#fights";

/** How long a frame stays at normal speed, in seconds. @param {Frame} frame */
function dwell({ kind, steps, critical }) {
  if (kind in CORRECTIONS || critical) return 3.2;
  if (kind === "hit") return 2.4;
  if (kind === "turn" && !steps.length) return 0.7;
  return steps.length ? 1.8 : 1.3;
}

export class Player {
  /** @type {View} */ view = "corrected";
  step = 0;
  /** The combatant who is being followed. @type {Who | null} */ who = null;
  playing = false;
  speed = 1;
  /** Whether this step was reached by moving on, and so is acted out. A jump just shows it. */
  acted = false;
  /** Whether the list of fights is shown in place of one. Any move through the replay leaves it. */
  listing = false;
  /** @type {(() => void)[]} */ #listeners = [];
  #timer = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.timelines = { corrected: new Timeline(replay, "corrected"), table: new Timeline(replay, "table") };
  }

  get timeline() {
    return this.timelines[this.view];
  }

  get frame() {
    return this.timeline.frames[this.step];
  }

  get sceneNumber() {
    return this.frame.scene;
  }

  get scene() {
    return this.replay.scenes[this.sceneNumber];
  }

  /** The seconds that this step's action waits for those who walk. */
  get lead() {
    return this.timeline.moves(this.step).length ? WALK : 0;
  }

  /**
   * Call `draw` now, and whenever one of the values that it rests on changes.
   * @param {(keyof Player)[] | (() => unknown[])} inputs Its own, by name, or any others.
   * @param {() => void} draw
   */
  watch(inputs, draw) {
    /** @type {unknown[] | undefined} */
    let drawn;
    const listener = () => {
      const values = Array.isArray(inputs) ? inputs.map((name) => this[name]) : inputs();
      if (drawn?.every((value, place) => value === values[place])) return;
      drawn = values;
      draw();
    };
    this.#listeners.push(listener);
    listener();
  }

  /** @param {Partial<Pick<Player, "view" | "step" | "who" | "playing" | "speed" | "acted" | "listing">>} changes */
  set(changes) {
    Object.assign(this, { acted: false, listing: false }, changes);
    clearTimeout(this.#timer);
    if (this.#neighbour(1) === undefined) this.playing = false;
    const advance = () => this.set({ step: this.#neighbour(1), acted: true });
    if (this.playing)
      this.#timer = setTimeout(advance, (1000 * (this.lead + dwell(this.frame))) / this.speed);
    for (const listener of this.#listeners) listener();
  }

  /** @param {number} step */
  seek(step) {
    this.set({ step, playing: false });
  }

  /** @param {1 | -1} way */
  stepBy(way) {
    this.set({ step: this.#neighbour(way) ?? this.step, playing: false, acted: way > 0 });
  }

  /** @param {1 | -1} way */
  roundBy(way) {
    const end = way > 0 ? this.timeline.frames.length - 1 : 0;
    this.set({ step: this.#neighbour(way, this.timeline.rounds) ?? end });
  }

  toggle() {
    const step = this.#neighbour(1) ?? this.timeline.stepsOf(this.who)[0] ?? 0;
    if (this.playing) this.set({ playing: false });
    else this.set({ step, playing: true, acted: true });
  }

  /** @param {1 | -1} way */
  speedBy(way) {
    this.set({ speed: SPEEDS[SPEEDS.indexOf(this.speed) + way] ?? this.speed });
  }

  /** The same moment in a view, or the nearest before it. @param {View} view */
  show(view) {
    this.set({ view, step: this.timelines[view].stepOf(this.frame.moment) });
  }

  /** Where a scene begins. One of nothing but corrections exists only at the table. @param {number} scene */
  opening(scene) {
    const view = this.timeline.spans.has(scene) ? this.view : "table";
    return { view, step: this.timelines[view].spans.get(scene)?.from ?? 0 };
  }

  /** @param {Who | null} who */
  follow(who) {
    const elsewhere = who !== null && !this.scene.cast.includes(who);
    this.set({ who, step: elsewhere ? (this.timeline.stepsOf(who)[0] ?? this.step) : this.step });
  }

  /** The part of an address that leads here. */
  get link() {
    if (this.listing) return LIST;
    const view = this.view === "table" ? "&view=table" : "";
    return `#at=${this.frame.moment}${view}${this.who === null ? "" : `&follow=${this.who + 1}`}`;
  }

  set link(hash) {
    const fields = new URLSearchParams(hash.slice(1).toLowerCase());
    const view = fields.get("view") === "table" ? "table" : "corrected";
    const who = Number(fields.get("follow")) - 1;
    const step = this.timelines[view].stepOf(parseFloat(fields.get("at") ?? "") || 0);
    const listing = this.replay.scenes.length > 1 && ["", LIST].includes(hash);
    this.set({ view, step, who: who in this.replay.cast ? who : null, playing: false, listing });
  }

  /** @param {1 | -1} way @param {number[]} [steps] @returns {number | undefined} */
  #neighbour(way, steps = this.timeline.stepsOf(this.who)) {
    return steps[way > 0 ? placeOf(steps, this.step) + 1 : placeOf(steps, this.step - 1)];
  }
}
