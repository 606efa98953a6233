/** One view's frames, indexed once so that any moment is a binary search away. */

const [A_LIST, IN_PIECES] = [-1, -2];

/**
 * The reverse of packing.py. Equal values come out as one object.
 * @param {any[]} items
 * @returns {Replay}
 */
export function unpack(items) {
  /** @type {any[]} */
  const values = [];
  const built = (/** @type {number[]} */ [shape, ...places]) => {
    const members = places.map((place) => values[place]);
    if (shape === A_LIST) return members;
    if (shape === IN_PIECES) return Array.isArray(members[0]) ? members.flat() : members.join("");
    return Object.fromEntries(members.map((member, place) => [values[shape][place], member]));
  };
  for (const item of items) values.push(Array.isArray(item) ? built(item) : item);
  return values.at(-1);
}

/**
 * The place of the last number that is at most `limit`, or -1.
 * @param {number[]} rising
 * @param {number} limit
 */
export function placeOf(rising, limit) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The values that something takes, by the step from which each holds. @template T */
class Track {
  /** @type {number[]} */ steps = [];
  /** @type {T[]} */ values = [];

  /** @param {number} step @returns {T | undefined} */
  at(step) {
    return this.values[placeOf(this.steps, step)];
  }
}

/**
 * @template T
 * @param {Map<number, Track<T>>} tracks
 * @param {number} key
 * @param {number} step
 * @param {T} value
 */
function note(tracks, key, step, value) {
  const track = tracks.get(key) ?? new Track();
  tracks.set(key, track);
  track.steps.push(step);
  track.values.push(value);
}

/** @type {Record<string, string>} */
export const CORRECTIONS = { undo: "Taken back", redo: "Restored", amend: "Amended", rewind: "Rewound" };

/** @type {(frame: Frame) => boolean} */
export const isChapter = (frame) => ["start", "begin", "round", "end"].includes(frame.kind);

/** @typedef {[Who | undefined, Who | undefined]} Pair Who stands left and right on the field. */

export class Timeline {
  /** @type {Map<Who, Track<Status>>} */ tracks = new Map();
  /** The first and last step of each scene. @type {Map<number, {from: number, to: number}>} */
  spans = new Map();
  /** The steps at which a scene or a round begins. @type {number[]} */ rounds = [];
  /** @type {Pair[]} */ pairs = [];
  /** @type {Map<Who, Track<Spot | null>>} */ #spots = new Map();
  /** @type {Map<number, Track<boolean>>} */ #struck = new Map();
  /** @type {Map<Who | null, number[]>} */ #followed = new Map();

  /** @param {Replay} replay @param {View} view */
  constructor(replay, view) {
    this.replay = replay;
    this.frames = replay[view];
    this.moments = this.frames.map((frame) => frame.moment);
    this.frames.forEach((frame, step) => {
      const opens = !this.spans.has(frame.scene);
      this.spans.set(frame.scene, { from: this.spans.get(frame.scene)?.from ?? step, to: step });
      if (opens || frame.kind === "round") this.rounds.push(step);
      this.pairs.push(this.#facing(frame, opens ? this.#leaders(frame) : this.pairs[step - 1]));
      for (const [who, status] of Object.entries(frame.statuses)) note(this.tracks, +who, step, status);
      for (const who of opens ? replay.scenes[frame.scene].cast : []) note(this.#spots, who, step, null);
      for (const [who, spot] of Object.entries(frame.spots)) note(this.#spots, +who, step, spot);
      for (const moment of frame.strikes) note(this.#struck, moment, step, true);
      for (const moment of frame.restores) note(this.#struck, moment, step, false);
    });
  }

  /** @param {Who} who One of the cast of that step's scene. @param {number} step */
  status(who, step) {
    return /** @type {Status} */ (this.tracks.get(who)?.at(step));
  }

  /** @param {Who | null | undefined} who @param {number} step */
  spot(who, step) {
    return this.#spots.get(who ?? -1)?.at(step) ?? null;
  }

  /** Those who walked in a step, each with where from and where to. @param {number} step */
  moves(step) {
    const { ground, spots } = this.frames[step];
    if (ground === null || ground !== this.frames[step - 1]?.ground) return [];
    return Object.entries(spots).flatMap(([who, to]) => {
      const from = this.spot(+who, step - 1);
      return from && to ? { who: +who, from, to } : [];
    });
  }

  /** The first and last step of the scene that a step is in. @param {number} step */
  span(step) {
    return /** @type {{from: number, to: number}} */ (this.spans.get(this.frames[step].scene));
  }

  /** A moment that this view lacks gives the one before it. @param {number} moment */
  stepOf(moment) {
    return Math.max(placeOf(this.moments, moment), 0);
  }

  /**
   * Whether a moment had been taken back by a step.
   * @param {number} moment
   * @param {number} step
   */
  isStruck(moment, step) {
    return this.#struck.get(moment)?.at(step) ?? false;
  }

  /** The steps that concern a combatant, with the rounds around them. @param {Who | null} who */
  stepsOf(who) {
    const steps = this.#followed.get(who) ?? [...this.frames.keys()].filter((n) => this.#concerns(n, who));
    this.#followed.set(who, steps);
    return steps;
  }

  /** @param {number} step @param {Who | null} who */
  #concerns(step, who) {
    const frame = this.frames[step];
    if (who === null || frame.attacker === who || frame.target === who) return true;
    return who in frame.statuses || (isChapter(frame) && this.replay.scenes[frame.scene].cast.includes(who));
  }

  /** @param {Frame} opening @returns {Pair} */
  #leaders(opening) {
    const here = Object.keys(opening.statuses).map(Number);
    const first = (/** @type {Side} */ side) =>
      here.find((who) => this.#side(who) === side && opening.statuses[who].presence === "here");
    return [first("party"), first("foe")];
  }

  /**
   * The party keeps to the left, and whoever is not displaced stays.
   * @param {Frame} frame
   * @param {Pair} before
   * @returns {Pair}
   */
  #facing({ attacker, target }, [left, right]) {
    if (target === null) return [left, right];
    if (attacker !== null && attacker !== target) {
      const allies = this.#side(attacker) === this.#side(target);
      const swap = allies ? attacker === right || target === left : this.#side(attacker) === "foe";
      return swap ? [target, attacker] : [attacker, target];
    }
    if (target === left || target === right) return [left, right];
    return this.#side(target) === "foe" ? [left, target] : [target, right];
  }

  /** @param {Who} who */
  #side(who) {
    return this.replay.cast[who].side;
  }
}
