/**
 * Damage that is dropped on a creature. The system has no hook for it, but the canvas, the sheet, the
 * tracker and the message's button all end in one method, which opens its dialog. That is wrapped.
 */

import { batchOf, digest, membersOf } from "../../base/commands.mjs";
import { isCreature, owns } from "../../base/creatures.mjs";
import { flagsOf, ID } from "../../base/flags.mjs";
import { placesOn, viewOf } from "../../bridge/views.mjs";
import { storyOf } from "../../capture/attacks.mjs";
import { isPlain } from "../../queue/permissions.mjs";
import { submit } from "../../queue/record.mjs";
import { missing } from "../missing-features.mjs";
import { damageIn } from "./aimed-attacks.mjs";
import { modifiersOf, yardsFromBlast } from "./explosions.mjs";
import { knowsCreatures, lexicon } from "./lexicon.mjs";
import { placeMeant } from "./locations.mjs";
import { systemSetting } from "./settings.mjs";
import { canEnrol, isHumanoid, pools } from "./sheet.mjs";

const IGNORES_DR = -1;
const HIT_FIELDS = ["target", "attacker", "aim", "damage", "damage_type", "armor_divisor", "ignores_dr"];
const SPREAD_FIELDS = ["explosion", "large_area", "tight_beam", "knockback"];
const LARGE_AREA = /^large.area$/i;

/** @type {Record<string, object>} The fields of a hit that each damage modifier sets. */
const MODIFIERS = {
  ex: {},
  tbb: { tight_beam: true },
  dkb: { knockback: "double" },
  nkb: { knockback: "none" },
};

/** A drag hides the keys from Foundry, so the drop itself is asked. */
let isShiftHeld = false;

export function registerDamageSetting() {
  game.settings.register(ID, "resolveDamage", {
    name: "WOUNDLEDGER.Gurps.ResolveDamage.Name",
    hint: "WOUNDLEDGER.Gurps.ResolveDamage.Hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
}

export function takeOverDamage() {
  const prototype = /** @type {Record<string, any>} */ (CONFIG.Actor.documentClass.prototype);
  if (!("handleDamageDrop" in prototype)) return missing("handleDamageDrop");
  for (const type of /** @type {const} */ (["drop", "click", "keydown", "keyup"]))
    window.addEventListener(type, ({ shiftKey }) => (isShiftHeld = shiftKey), { capture: true });

  const openDialog = prototype.handleDamageDrop;
  prototype.handleDamageDrop = /** @this {Actor} */ async function (/** @type {any[]} */ ...args) {
    const blows = [args[0]].flat();
    const isOurs = !isShiftHeld && blows.every((blow) => isCovered(blow, this)) && mayResolve(this);
    if (!isOurs) return openDialog.apply(this, args);
    // The message stays draggable, so a blow may be dropped again, alone or with the rest of its volley.
    const [blast] = blows.filter((blow) => modifiersOf(blow).includes("ex"));
    const explosion = blast && (await yardsFromBlast(this, blast, messageOf(blast)));
    if (explosion === null) return;
    const hits = blows.map((blow) => ({ ...hitOn(this, blow), ...(blast && { explosion }) }));
    await submit(batchOf(`damage.${digest(hits)}`, hits), { again: true });
  };
}

/**
 * Where the system lets a player drop damage, the ledger takes it on a creature that they own.
 * @param {User} user
 * @param {WoundLedger.Command} command
 */
export function allowsDamage(user, command) {
  return membersOf(command).every(
    (hit) =>
      isPlain(hit, ["hit"], [...HIT_FIELDS, ...SPREAD_FIELDS, "with", "attack"]) && mayDrop(user, hit.target),
  );
}

/** @type {typeof owns} */
function mayDrop(user, uuid) {
  return user.isGM || (systemSetting("only-gms-open-add") === false && owns(user, uuid));
}

/** @param {Actor} actor */
function mayResolve(actor) {
  const isWanted = game.settings.get(ID, "resolveDamage") && mayDrop(game.user, actor.uuid);
  if (!isWanted || !isCreature(actor) || !pools(actor).hp) return false;
  if (!knowsCreatures() && !isHumanoid(actor)) return false;
  if (!canEnrol(actor)) missing("Health");
  return canEnrol(actor);
}

/**
 * Any other modifier, and a location that the tables lack, are left to the system's dialog.
 * @param {WoundLedger.GurpsBlow} blow
 * @param {Actor} victim
 */
function isCovered(blow, victim) {
  const location = locationIn(blow);
  return (
    Boolean(blow.id) &&
    lexicon().damage_types.includes(blow.damageType) &&
    modifiersOf(blow).every((modifier) => knowsCreatures() && Object.hasOwn(MODIFIERS, modifier)) &&
    (!location || mayHave(victim, placeMeant(location)) || (knowsCreatures() && LARGE_AREA.test(location)))
  );
}

/**
 * A man has no tail. What a beast has is for the ledger to say.
 * @param {Actor} victim
 * @param {string} [place]
 */
function mayHave(victim, place) {
  const own = [...lexicon().places, ...placesOn(viewOf(victim)?.figure)];
  return Boolean(place) && (!isHumanoid(victim) || own.some(({ name }) => name === place));
}

/** @param {WoundLedger.GurpsBlow} blow */
function locationIn(blow) {
  const message = messageOf(blow);
  return (blow.hitlocation || (message && flagsOf(message).aim))?.trim().replace(/^random$/i, "");
}

/** @param {WoundLedger.GurpsBlow} blow */
function messageOf(blow) {
  return game.messages.contents.findLast((message) => damageIn(message).some(({ id }) => id === blow.id));
}

/**
 * The id comes from the roll and the victim, since one roll may be dropped on several.
 * @param {Actor} victim
 * @param {WoundLedger.GurpsBlow} blow
 * @returns {WoundLedger.Command}
 */
function hitOn(victim, blow) {
  const message = messageOf(blow);
  // The blow names only the attacker's base actor, which twelve tokens may share.
  const attacker = message?.speakerActor ?? game.actors.get(blow.attacker);
  const aim = placeMeant(locationIn(blow) ?? "");
  const story = message && flagsOf(message).story;
  const divisor = systemSetting("combat-apply-divisor") === false ? 0 : Number(blow.armorDivisor);
  return {
    type: "hit",
    id: `damage.${digest(blow.id, victim.uuid)}`,
    target: victim.uuid,
    ...(attacker && isCreature(attacker) && canEnrol(attacker) && { attacker: attacker.uuid }),
    ...(aim && { aim }),
    ...storyOf(story?.with, story?.attack),
    damage: Math.max(0, Math.floor(Number(blow.damage))),
    damage_type: blow.damageType,
    ...Object.assign({}, ...modifiersOf(blow).map((modifier) => MODIFIERS[modifier])),
    ...(LARGE_AREA.test(locationIn(blow) ?? "") && { large_area: true }),
    ...(divisor > 0 && { armor_divisor: divisor }),
    ...(divisor === IGNORES_DR && { ignores_dr: true }),
    ...(Boolean(message?.blind || message?.whisper.length) && { secret: true }),
  };
}
