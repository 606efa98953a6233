/** Two figures, the blow between them, and the caption: the whole stage, or the close-up beside the map. */

import { isFaceOn } from "../../../../foundry-module/scripts/figure/shapes.mjs";
import { counted, figure, html, part, refill, signed, svg } from "./dom.mjs";
import { condition, diceTray, isDown, outcomeTags } from "./widgets.mjs";
import { CORRECTIONS, isChapter } from "./timeline.mjs";

/** @import {Player} from "./player.mjs" */

/** The field's two spots are this far from its middle. Each has this much room for a figure. */
const SPOT = 53;
const [WIDTH, HEIGHT] = [84, 104];
const FIELD = `-104 -10 208 ${HEIGHT + 16}`;
export const BURST = "M1-11 2.5-4 9-7 4.5-1 11 2 4 3 6 9 .5 4.5-3 11-3 3.5-10 5-4.5 0-10-5-2.5-3.5z";
/** @type {Record<string, string>} */
export const VERDICTS = { miss: "miss", slay: "slain", revive: "revived" };

/** @param {Player} player */
export function mountDuel(player) {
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
      const pair = player.timeline.pairs[player.step];
      stage.classList.toggle("acted", player.acted);
      stage.style.setProperty("--walk", String(player.lead));
      Object.assign(stage.dataset, { moment: frame.moment, kind: frame.kind, critical: frame.critical });
      refill(
        field,
        svg(
          "svg.duel",
          { viewBox: FIELD, "aria-hidden": "true" },
          ...pair.map((who) => fighter(player, who)),
          blow(player),
          swing(player),
        ),
        html("div.plates", {}, ...pair.map((who) => plate(player, who))),
        frame.ground === null && banner(frame),
      );
      refill(caption, ...words(player));
    },
  );
}

/** @param {Player} player @param {Who} who */
function spotOf({ timeline, step }, who) {
  return timeline.pairs[step][0] === who ? -SPOT : SPOT;
}

/** @param {Player} player @param {Who} who */
function beforeAndNow({ timeline, step }, who) {
  return [timeline.status(who, Math.max(step - 1, timeline.span(step).from)), timeline.status(who, step)];
}

/** @param {Player} player @param {Who} who */
function roleOf({ frame, replay }, who) {
  const role = who === frame.target ? "target" : who === frame.attacker ? "attacker" : "onlooker";
  return { "data-role": role, "data-side": replay.cast[who].side };
}

/**
 * A figure, and how to scale, lower and turn it so that it stands on the ground, facing its opponent.
 * @param {Player} player
 * @param {Status} status
 * @param {number} x Its spot.
 */
function stance({ replay }, status, x) {
  const body = replay.figures[status.figure];
  const scale = Math.min(WIDTH / body.width, HEIGHT / body.height);
  const across = x > 0 && !isFaceOn(body) ? -scale : scale;
  return { body, scale, across, top: HEIGHT - body.height * scale };
}

/** @param {Player} player @param {Who | undefined} who */
function fighter(player, who) {
  if (who === undefined) return null;
  const [before, now] = beforeAndNow(player, who);
  const x = spotOf(player, who);
  const { body, scale, across, top } = stance(player, now, x);
  const transform = `translate(${(-body.width * across) / 2} ${top}) scale(${across} ${scale})`;
  // The figure as it was lies on top, and fades as the blow lands.
  const was = player.acted && before.marks !== now.marks && svg("g.was", {}, figure(body, before.marks));
  return svg(
    "g.fighter",
    { ...roleOf(player, who), "data-down": isDown(now), transform: `translate(${x} 0)` },
    svg("ellipse.ground", { cy: HEIGHT - 4, rx: 36, ry: 6 }),
    svg(
      "g.body",
      { style: `--facing: ${-Math.sign(x)}` },
      svg("g", { transform }, figure(body, now.marks), was),
    ),
  );
}

/** @param {Player} player @param {Who | undefined} who */
function plate(player, who) {
  if (who === undefined) return html("div");
  const [before, now] = beforeAndNow(player, who);
  return html(
    "div.plate",
    { ...roleOf(player, who), title: now.summary.join("\n") },
    ...condition(now, before),
  );
}

/**
 * A slash from the attacker to the spot that was struck, else to the target's middle, or past its head.
 * @param {Player} player
 */
function blow(player) {
  const { kind, attacker, target, location, critical } = player.frame;
  if (target === null || (kind !== "hit" && kind !== "miss")) return null;
  const x = spotOf(player, target);
  const way = Math.sign(x);
  const { body, scale, across, top } = stance(player, player.timeline.status(target, player.step), x);
  const [spot = { x: 0, y: body.height / 2 }] = (player.replay.places[location ?? ""] ?? []).flatMap(
    (region) => body.regions[region] ?? [],
  );
  const from = { x: -x + way * 25, y: 32 };
  const to =
    kind === "hit" ? { x: x + spot.x * across, y: top + spot.y * scale } : { x: x + way * 44, y: -2 };
  const bend = { x: from.x + 0.6 * (to.x - from.x), y: Math.min(from.y, to.y) - 18 };
  const [out, back] = [bend.y, bend.y + (critical ? 8 : 4)].map((y) => `Q${bend.x} ${y}`);
  const arc = svg("path.arc", {
    d: `M${from.x} ${from.y}${out} ${to.x} ${to.y}${back} ${from.x} ${from.y}`,
    style: `--sheathed: inset(${way > 0 ? "0 100% 0 0" : "0 0 0 100%"})`,
  });
  const transform = `translate(${to.x} ${to.y}) scale(${critical ? 0.92 : 0.7})`;
  const burst = svg("g", { transform }, svg("path.burst", { d: BURST }));
  return svg("g.blow", {}, attacker !== null && attacker !== target && arc, kind === "hit" && burst);
}

/** The number between the two, or the word that stands for it. @param {Player} player */
function swing({ frame: { kind, target, swings, critical } }) {
  const amount = target === null ? 0 : swings[target];
  return svg(
    "g.verdict",
    {},
    !!amount && svg(amount < 0 ? "text.harm" : "text.heal", { y: 83 }, signed(amount)),
    critical && svg("text.word.critical", { y: amount ? 93 : 83 }, "critical"),
    kind in VERDICTS && svg("text.word", { y: 83 }, VERDICTS[kind]),
  );
}

/** @param {Frame} frame */
export function banner(frame) {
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
    means(frame),
    html("p.outcome", {}, aside ? html("span.aside", {}, aside) : outcomeTags(frame), diceTray(frame.dice)),
  ];
}

/** The power or weapon, and the roll to hit. @param {Frame} frame */
function means({ weapon, attack }) {
  const parts = [weapon && html("bdi.weapon", {}, weapon), weapon && attack && " · ", attack];
  return parts.some(Boolean) && html("span.means", {}, ...parts);
}
