/** The middle of the stage: two figures, the blow between them, and the caption. */

import { HEIGHT, REGIONS, WIDTH } from "../../../../foundry-module/scripts/figure/shapes.mjs";
import { counted, figure, html, part, refill, signed, svg } from "./dom.mjs";
import { diceTray, healthBar, isDown, outcomeTags, vitals } from "./pieces.mjs";
import { CORRECTIONS, isChapter } from "./reel.mjs";

/** @import {Player} from "./player.mjs" */
/** @typedef {{x: number, y: number}} Point */

/** The field is measured in the figure's own units. Its two spots are this far from the middle. */
const SPOT = 56;
const FIELD = `-112 -10 224 ${HEIGHT + 16}`;
const MOST_AILMENTS = 4;

/** @param {Player} player */
export function mountField(player) {
  const [stage, field, caption] = [part("#stage"), part("#field"), part("#caption")];
  player.watch(
    () => [player.speed, player.playing],
    () => {
      stage.style.setProperty("--beat", `${1 / player.speed}s`);
      caption.ariaLive = player.playing ? "off" : "polite";
    },
  );
  player.watch(
    () => [player.frame, player.view],
    () => {
      const { frame } = player;
      const pair = player.reel.pairs[player.step];
      stage.classList.toggle("acted", player.acted);
      Object.assign(stage.dataset, { moment: frame.moment, kind: frame.kind, critical: frame.critical });
      refill(
        field,
        svg(
          "svg.duel",
          { viewBox: FIELD },
          ...pair.map((who) => fighter(player, who)),
          blow(player),
          swing(player),
        ),
        html("div.plates", {}, ...pair.map((who) => plate(player, who))),
        banner(frame),
      );
      refill(caption, ...words(player));
    },
  );
}

/** @param {Player} player @param {Who} who */
function spotOf({ reel, step }, who) {
  return reel.pairs[step][0] === who ? -SPOT : SPOT;
}

/** @param {Player} player @param {Who} who */
function beforeAndNow({ reel, step }, who) {
  return [reel.standing(who, Math.max(step - 1, reel.span(step).from)), reel.standing(who, step)];
}

/** @param {Player} player @param {Who} who */
function roleOf({ frame, replay }, who) {
  const role = who === frame.target ? "target" : who === frame.attacker ? "attacker" : "onlooker";
  return { "data-role": role, "data-side": replay.cast[who].side };
}

/** @param {Player} player @param {Who | undefined} who */
function fighter(player, who) {
  if (who === undefined) return null;
  const [before, now] = beforeAndNow(player, who);
  const x = spotOf(player, who);
  // The figure as it was lies on top, and fades as the blow lands.
  const was = player.acted && before.marks !== now.marks && svg("g.was", {}, figure(before.marks));
  return svg(
    "g.fighter",
    { ...roleOf(player, who), "data-down": isDown(now), transform: `translate(${x} 0)` },
    svg("ellipse.ground", { cy: HEIGHT - 4, rx: 36, ry: 6 }),
    svg(
      "g.body",
      { style: `--facing: ${-Math.sign(x)}` },
      svg("g", { transform: `translate(${-WIDTH / 2} 0)` }, figure(now.marks), was),
    ),
  );
}

/** @param {Player} player @param {Who | undefined} who */
function plate(player, who) {
  if (who === undefined) return html("div");
  const [before, now] = beforeAndNow(player, who);
  const more = now.summary.length - MOST_AILMENTS;
  return html(
    "div.plate",
    roleOf(player, who),
    html("span.who", {}, html("bdi.name", {}, now.name), html("span.vitals", {}, vitals(now))),
    healthBar(now, before),
    html(
      "span.tags",
      {},
      ...now.summary.slice(0, MOST_AILMENTS).map((ailment) => html("span.tag", {}, ailment)),
      more > 0 && html("span.tag", {}, `${more} more`),
    ),
  );
}

/** An arc from the attacker to the spot that was struck, or past the target's head. @param {Player} player */
function blow(player) {
  const { kind, attacker, target, location } = player.frame;
  if (target === null || (kind !== "hit" && kind !== "miss")) return null;
  const x = spotOf(player, target);
  const way = Math.sign(x);
  const spot = REGIONS[player.replay.places[location ?? ""]?.[0]] ?? REGIONS.chest;
  const to = kind === "hit" ? { x: x + spot.x, y: spot.y } : { x: x + way * 46, y: 2 };
  const from = { x: -x + way * 30, y: 40 };
  const d = `M${from.x} ${from.y}Q${(from.x + to.x) / 2} ${Math.min(from.y, to.y) - 26} ${to.x} ${to.y}`;
  const armed = attacker !== null && attacker !== target;
  return svg("g.blow", {}, armed && svg("path.arc", { d, pathLength: 100 }), kind === "hit" && burst(to));
}

/** @param {Point} at */
function burst({ x, y }) {
  const rays = [0, 45, 90, 135, 180, 225, 270, 315].map((angle) =>
    svg("path", { d: `M0 ${angle % 90 ? 8 : 7.5}v${angle % 90 ? 2 : 4.5}`, transform: `rotate(${angle})` }),
  );
  const star = svg("g.burst", {}, svg("circle", { r: 5.2 }), ...rays);
  return svg("g", { transform: `translate(${x} ${y})` }, star);
}

/** The number between the two, or the word that stands for it. @param {Player} player */
function swing({ frame: { kind, target, swings, critical } }) {
  const amount = target === null ? 0 : swings[target];
  return svg(
    "g.verdict",
    {},
    !!amount && svg(amount < 0 ? "text.harm" : "text.heal", { y: 76 }, signed(amount)),
    critical && svg("text.word.critical", { y: amount ? 87 : 76 }, "critical"),
    kind === "miss" && svg("text.word", { y: 76 }, "miss"),
  );
}

/** @param {Frame} frame */
function banner(frame) {
  if (frame.kind in CORRECTIONS) return html("p.stamp", {}, CORRECTIONS[frame.kind]);
  const text = frame.kind === "round" ? frame.headline : frame.kind === "end" ? "The end" : "Round 1";
  return isChapter(frame) && frame.round !== null && html("p.banner", {}, text);
}

/** @param {Player} player */
function words({ frame, scene }) {
  const opening = frame.kind === "begin" || frame.kind === "start";
  const size = [counted(scene.cast.length, "combatant"), scene.rounds && counted(scene.rounds, "round")];
  const aside = opening ? size.filter(Boolean).join(", ") : frame.kind !== "hit" && frame.steps.join(" · ");
  return [
    html("p.headline", {}, frame.headline),
    html(
      "p.outcome",
      {},
      diceTray(frame.dice.slice(0, 3)),
      aside ? html("span.aside", {}, aside) : outcomeTags(frame),
    ),
  ];
}
