/** Creatures as this tab's copy of the ledger has them. */

import { actorOf, flaggedActors, nameOf } from "../base/creatures.mjs";
import { notesOf } from "../base/flags.mjs";
import { figureSvg } from "../figure/shapes.mjs";
import { ledger } from "./ledger.mjs";

/**
 * For the GM: what the ledger calls a creature, which tells namesakes apart.
 * @param {Actor} actor
 */
export function labelOf(actor) {
  return ledger.combatants[actor.uuid]?.label ?? nameOf(actor);
}

/**
 * What this user may see of a creature: everything for a connected GM, else the players' view. That
 * also stands in while a creature that was out of play is being fetched.
 * @param {Actor} actor
 * @returns {WoundLedger.View | null}
 */
export function viewOf(actor) {
  ledger.followSoon(actor.uuid);
  return (
    (ledger.ready && ledger.knows(actor.uuid) ? ledger.combatants[actor.uuid] : notesOf(actor).view) ?? null
  );
}

/**
 * One of the rule set's figures, by default its first. There is none until the world has been connected.
 * @param {string | null} [name] With any regions to leave out, as in "humanoid -head".
 * @returns {Protocol.Figure | undefined}
 */
export function figureNamed(name) {
  const [whole, ...absent] = (name ?? "").split(" -");
  const figures = ledger.rules?.figures ?? {};
  const figure = figures[whole] ?? Object.values(figures)[0];
  if (!absent.length || !figure) return figure;
  const regions = Object.entries(figure.regions).filter(([region]) => !absent.includes(region));
  return { ...figure, regions: Object.fromEntries(regions) };
}

/** Those of every body. */
export function allPlaces() {
  return [...(ledger.rules?.places ?? []), ...(ledger.rules?.other_places ?? [])];
}

/**
 * The places that a body with this figure has.
 * @param {string | null} [name]
 */
export function placesOn(name) {
  const regions = figureNamed(name)?.regions ?? {};
  return allPlaces().filter(({ figure }) => figure.some((region) => region in regions));
}

/**
 * That figure as markup, on a plate.
 * @param {string | null | undefined} name
 * @param {Parameters<typeof figureSvg>[1]} marks
 * @param {Parameters<typeof figureSvg>[2]} [options]
 */
export function drawFigure(name, marks, options) {
  const figure = figureNamed(name);
  return figure ? figureSvg(figure, marks, { plate: true, ...options }) : "";
}

/** Every actor that the ledger knows, or that we have written to. */
export function concernedActors() {
  const enrolled = Object.keys(ledger.combatants).flatMap((uuid) => actorOf(uuid) ?? []);
  return [...new Set([...enrolled, ...flaggedActors()])];
}
