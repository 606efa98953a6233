/** Actors as the ledger knows them: by uuid, since all unlinked tokens of an actor share its id. */

import { ID } from "./flags.mjs";

const ACTOR_UUID = /^(?:Scene\.(\w+)\.Token\.(\w+)\.)?Actor\.(\w+)$/;

/**
 * Whether a combatant came from Foundry, and not from the command line.
 * @param {string} combatant
 */
export function isActorUuid(combatant) {
  return ACTOR_UUID.test(combatant);
}

/**
 * The live actor, if it is still there. `fromUuidSync` would throw for a token that was later linked.
 * @param {string} uuid
 * @returns {Actor | undefined}
 */
export function actorOf(uuid) {
  const [, scene, token, id] = ACTOR_UUID.exec(uuid) ?? [];
  const actor = token ? game.scenes.get(scene)?.tokens.get(token)?.actor : id && game.actors.get(id);
  return actor && actor.uuid === uuid ? actor : undefined;
}

/**
 * The actor that a token was made from: all that is left to describe a deleted one.
 * @param {string} uuid
 */
export function baseActorOf(uuid) {
  return game.actors.get(ACTOR_UUID.exec(uuid)?.[3] ?? "");
}

/**
 * False for the actor that unlinked tokens are copied from, which never fights itself.
 * @param {Actor} actor
 */
export function isCreature(actor) {
  return actor.isToken || actor.prototypeToken.actorLink || tokensOf(actor).length > 0;
}

/**
 * A creature's tokens where the players are, or else on any scene. This tab may be looking elsewhere.
 * @param {Actor} actor
 * @returns {TokenDocument[]}
 */
export function tokensOf(actor) {
  const all = actor.token ? [actor.token] : actor.getDependentTokens({ linked: true });
  const inPlay = all.filter((token) => token.parent?.active);
  return inPlay.length ? inPlay : all;
}

/** @param {Actor} actor */
export function isHidden(actor) {
  const tokens = tokensOf(actor);
  return tokens.length > 0 && tokens.every((token) => token.hidden);
}

/**
 * Every actor that holds a flag of ours. Tokens are sifted by their source, because reading
 * `token.actor` makes Foundry prepare that actor, for every scene of the world.
 * @returns {Actor[]}
 */
export function flaggedActors() {
  const tokens = game.scenes.contents
    .flatMap((scene) => scene.tokens.contents)
    .filter((token) => !token.actorLink && foundry.utils.getProperty(token._source, `delta.flags.${ID}`));
  return [
    ...game.actors.filter((actor) => ID in actor.flags),
    ...tokens.flatMap((token) => token.actor ?? []),
  ];
}

/** @param {Actor} actor */
export function nameOf(actor) {
  return actor.token?.name ?? actor.name;
}

/**
 * Whether a player who owns a creature is connected.
 * @param {string | undefined} uuid
 */
export function isAttended(uuid) {
  return game.users.some((user) => user.active && !user.isGM && owns(user, uuid));
}

/**
 * @param {User} user
 * @param {string | null | undefined} uuid
 */
export function owns(user, uuid) {
  return Boolean(actorOf(uuid ?? "")?.testUserPermission(user, "OWNER"));
}
