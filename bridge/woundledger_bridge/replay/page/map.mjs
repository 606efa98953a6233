/** The battlefield from above: tokens that walk, the blow between two of them, and a camera that follows. */

import { part, refill, signed, svg } from "./dom.mjs";
import { banner, BURST, VERDICTS } from "./duel.mjs";
import { CELL, groundSvg, inUnits } from "./ground.mjs";
import { reachOf, shortName, tokenLook } from "./tokens.mjs";
import { isChapter } from "./timeline.mjs";
import { isDown } from "./widgets.mjs";

/** @import {Player} from "./player.mjs" */
/** @typedef {{token: SVGElement, label: SVGElement, drawn?: unknown[]}} Shown */

/** A cell's size on the screen. Rather than go below the first, the camera shows only a part. */
const [LEGIBLE_PX, LARGEST_PX] = [50, 96];
/** On a wide screen it comes closer, until this many cells fill the width. */
const CELLS_ACROSS = 11;

/** @param {Player} player */
export function mountMap(player) {
  /** @type {Pictures} */
  const pictures = JSON.parse(part("#pictures").textContent);
  const holder = part("#map");
  const [terrain, trails, tokens, labels, blows] = Array.from({ length: 5 }, () => svg("g"));
  const camera = svg("g.camera", {}, terrain, trails, tokens, labels, blows);
  const board = svg("svg.board", { role: "img" }, camera);
  holder.append(board);
  const crowd = new Crowd(player, tokens, labels, pictures.portraits ?? {});

  let screen = { width: 0, height: 0 };
  const aim = () => (camera.style.transform = player.frame.ground === null ? "" : framing(player, screen));
  new ResizeObserver(([{ contentRect }]) => ((screen = contentRect), aim())).observe(holder);

  player.watch(
    () => [player.frame.ground],
    () => {
      const { ground } = player.frame;
      holder.hidden = ground === null;
      part("#stage").classList.toggle("mapped", ground !== null);
      refill(
        terrain,
        ground !== null && groundSvg(player.replay.grounds[ground], pictures.grounds?.[ground]),
      );
      crowd.clear();
    },
  );
  player.watch(["frame", "view", "who"], () => {
    if (player.frame.ground === null) return;
    crowd.draw();
    refill(trails, ...player.timeline.moves(player.step).map((move) => trail(player, move)));
    refill(blows, shot(player), toll(player));
    board.ariaLabel = `The battlefield from above. ${player.frame.headline}.`;
    board.nextSibling?.remove();
    holder.append(banner(player.frame) || "");
    aim();
  });
}

/** The tokens. Each keeps its element from step to step, so that it can walk. */
class Crowd {
  /** @type {Map<Who, Shown>} */
  #shown = new Map();

  /**
   * @param {Player} player
   * @param {SVGElement} tokens
   * @param {SVGElement} labels A layer of their own, which no token covers.
   * @param {Record<Who, string>} portraits
   */
  constructor(player, tokens, labels, portraits) {
    this.player = player;
    this.tokens = tokens;
    this.labels = labels;
    this.portraits = portraits;
  }

  clear() {
    this.#shown.clear();
    for (const layer of [this.tokens, this.labels]) refill(layer);
  }

  draw() {
    const { timeline, step, scene, frame } = this.player;
    for (const who of scene.cast) {
      const spot = timeline.spot(who, step);
      const { token, label } = this.#shown.get(who) ?? this.#add(who);
      const role = who === frame.target ? "target" : who === frame.attacker ? "attacker" : "onlooker";
      for (const element of [token, label]) {
        element.style.display = spot ? "" : "none";
        element.dataset.role = who === this.player.who && role === "onlooker" ? "followed" : role;
        if (!spot) continue;
        const { x, y } = middleOf(this.player, spot);
        element.style.translate = `${x}px ${y}px`;
      }
      if (spot) this.#dress(who, spot);
    }
  }

  /** @param {Who} who @returns {Shown} */
  #add(who) {
    const attributes = { "data-who": who, "data-side": this.player.replay.cast[who].side };
    const shown = { token: svg("g.token", attributes), label: svg("text.token.label", attributes) };
    shown.token.addEventListener("click", () => this.player.follow(who === this.player.who ? null : who));
    this.tokens.append(shown.token);
    this.labels.append(shown.label);
    this.#shown.set(who, shown);
    return shown;
  }

  /** @param {Who} who @param {Spot} spot */
  #dress(who, spot) {
    const { timeline, step, replay, acted } = this.player;
    const shown = this.#shown.get(who) ?? this.#add(who);
    const now = timeline.status(who, step);
    const before = acted ? timeline.status(who, Math.max(step - 1, timeline.span(step).from)) : now;
    const drawn = [now, before, spot[2], spot[3]];
    if (shown.drawn?.every((value, place) => value === drawn[place])) return;
    shown.drawn = drawn;
    const look = (/** @type {Status} */ status) =>
      tokenLook(replay.figures[status.figure], status, spot, this.portraits[who]);
    const title = svg("title", {}, [now.name, ...now.summary].join("\n"));
    refill(shown.token, title, look(now), before !== now && svg("g.was", {}, look(before)));
    const name = shortName(now.name, replay.cast[who].side);
    refill(shown.label, name);
    shown.label.style.setProperty("--letters", String(name.length / spot[2]));
    shown.label.setAttribute("y", String(reachOf(spot)[1] + 12));
    shown.label.toggleAttribute("data-down", isDown(now));
    // Others walk over the fallen.
    if (isDown(before)) this.tokens.prepend(shown.token);
  }
}

/** @type {(player: Player) => Ground} */
const groundOf = ({ replay, frame }) => replay.grounds[frame.ground ?? 0];

/** @param {Player} player @param {Spot} spot @returns {Point} */
function middleOf(player, spot) {
  const [x, y] = inUnits(groundOf(player), spot);
  return { x, y };
}

/**
 * The whole ground if that is legible, and else the part in which this step plays.
 * @param {Player} player
 * @param {{width: number, height: number}} screen
 */
function framing(player, { width, height }) {
  const { timeline, step, frame, scene } = player;
  const spotsOf = (/** @type {(Who | null | undefined)[]} */ cast) =>
    cast.map((who) => timeline.spot(who, step)).filter((spot) => spot !== null);
  const area = inUnits(groundOf(player), groundOf(player).area);
  /** @param {Spot[]} focus */
  const around = (focus) =>
    [width, height].map((room, axis) => {
      const ends = focus.flatMap((spot) =>
        [-1, 1].map((way) => inUnits(groundOf(player), spot)[axis] + way * CELL * (spot[axis + 2] / 2 + 0.6)),
      );
      const [start, length] = [area[axis] - 0.2 * CELL, area[axis + 2] + 0.4 * CELL];
      return { room, start, length, low: Math.min(...ends), high: Math.max(...ends) };
    });
  // A camera that holds everyone need not jump from blow to blow.
  const everyone = around(spotsOf(scene.cast));
  const allFit = everyone.every(({ room, low, high }) => room / (high - low) >= LEGIBLE_PX / CELL);
  const acting = allFit || isChapter(frame) ? [] : spotsOf([frame.attacker, frame.target]);
  const axes = acting.length ? around(acting) : everyone;
  const whole = Math.min(...axes.map(({ room, length }) => room / length));
  const legible = Math.max(LEGIBLE_PX, width / CELLS_ACROSS) / CELL;
  const close = Math.min(...axes.map(({ room, low, high }) => room / (high - low)), legible);
  const scale = Math.min(Math.max(whole, close), LARGEST_PX / CELL);
  const [x, y] = axes.map(({ room, start, length, low, high }) => {
    const half = Math.min(room / scale, length) / 2;
    return room / 2 - scale * Math.min(Math.max((low + high) / 2, start + half), start + length - half);
  });
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * Where it came from, which also tells the move without motion.
 * @param {Player} player
 * @param {{who: Who, from: Spot, to: Spot}} move
 */
function trail(player, { who, from, to }) {
  const [start, end] = [from, to].map((spot) => middleOf(player, spot));
  return svg(
    "g.trail",
    { "data-side": player.replay.cast[who].side },
    svg("circle", { cx: start.x, cy: start.y, r: 9 }),
    svg("path", { d: `M${start.x} ${start.y}L${end.x} ${end.y}` }),
  );
}

/** An arrow from the attacker to the target, which a miss sends wide. @param {Player} player */
function shot(player) {
  const { kind, attacker, target, critical } = player.frame;
  const [from, to] = [attacker, target].map((who) => player.timeline.spot(who, player.step));
  if (!to || (kind !== "hit" && kind !== "miss")) return null;
  const end = middleOf(player, to);
  const start = from ? middleOf(player, from) : end;
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  // Drawn along the x axis, with the target at 0.
  const [reach] = reachOf(to);
  const tip = kind === "hit" ? { x: -0.7 * reach, y: 0 } : { x: 0, y: -1.15 * reach };
  const tail = -length + (from ? 0.4 * reachOf(from)[0] : 0);
  const slant = (Math.atan2(tip.y, tip.x - tail) * 180) / Math.PI;
  const head =
    kind === "hit"
      ? svg("g", { transform: `scale(${critical ? 2.5 : 1.8})` }, svg("path.burst", { d: BURST }))
      : svg("polygon.head", { points: "-10,-13 16,0 -10,13", transform: `rotate(${slant})` });
  return svg(
    "g.blow.shot",
    { transform: `translate(${end.x} ${end.y}) rotate(${degrees})` },
    length > 0 && svg("path.flight", { d: `M${tail} 0L${tip.x} ${tip.y}`, pathLength: 1 }),
    (length > 0 || kind === "hit") && svg("g", { transform: `translate(${tip.x} ${tip.y})` }, head),
  );
}

/** The number or the word over the target. @param {Player} player */
function toll(player) {
  const { kind, target, swings } = player.frame;
  const spot = player.timeline.spot(target, player.step);
  const amount = swings[target ?? -1];
  if (!spot || !(amount || kind in VERDICTS)) return null;
  const { x, y } = middleOf(player, spot);
  const sort = amount ? (amount < 0 ? "harm" : "heal") : "word";
  return svg(
    `text.toll.${sort}`,
    { x, y: y - reachOf(spot)[1] - 6 },
    amount ? signed(amount) : VERDICTS[kind],
  );
}
