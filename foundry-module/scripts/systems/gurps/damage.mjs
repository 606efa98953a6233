/**
 * Damage that is dropped on a creature. The system has no hook for it, but the canvas, the sheet, the
 * tracker and the message's button all end in one method, which opens its dialog. That is wrapped.
 */

import { overridesOf } from "../../capture/enrol.mjs";
import { attempt, record } from "../../capture/record.mjs";
import { batchOf, digest, flagsOf, ID, membersOf, t } from "../../common.mjs";
import { actorOf, isCreature } from "../../creatures.mjs";
import { Refusal } from "../../link/connection.mjs";
import { ledger } from "../../link/ledger.mjs";
import { missing } from "../notices.mjs";
import { damageIn } from "./aim.mjs";
import { lexicon } from "./lexicon.mjs";
import { placeMeant } from "./locations.mjs";
import { systemSetting } from "./settings.mjs";
import { isHumanoid, pools, stats } from "./sheet.mjs";

const IGNORES_DR = -1;
const EXPLOSIVE = /\bex\b/i;
const HIT_FIELDS = "type id target attacker secret aim damage damage_type armor_divisor ignores_dr".split(
  " ",
);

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
    const isOurs = !isShiftHeld && blows.every(isCovered) && mayResolve(this);
    if (!isOurs) return openDialog.apply(this, args);
    await attempt(recordOnce(blows.map((blow) => hitOn(this, blow))));
  };
}

/**
 * A player may do as much as the system lets them: drop damage on a creature that they own.
 * @param {User} user
 * @param {WoundLedger.Command} command
 */
export function allowsDamage(user, command) {
  return membersOf(command).every(
    (hit) =>
      hit.type === "hit" &&
      Object.keys(hit).every((field) => HIT_FIELDS.includes(field)) &&
      mayDrop(user, actorOf(hit.target)),
  );
}

/**
 * @param {User} user
 * @param {Actor | undefined} actor
 */
function mayDrop(user, actor) {
  const isOpenToPlayers = systemSetting("only-gms-open-add") === false;
  return user.isGM || (isOpenToPlayers && Boolean(actor?.testUserPermission(user, "OWNER")));
}

/** @param {Actor} actor */
function mayResolve(actor) {
  const isWanted = game.settings.get(ID, "resolveDamage") && mayDrop(game.user, actor);
  if (!isWanted || !isCreature(actor) || !isHumanoid(actor) || !pools(actor).hp) return false;
  if (!canEnrol(actor)) missing("Health");
  return canEnrol(actor);
}

/** @param {Actor} actor */
function canEnrol(actor) {
  return "ht" in stats(actor) || "ht" in overridesOf(actor);
}

/**
 * An explosion's damage depends on the distance, which only the system's dialog asks for.
 * @param {WoundLedger.GurpsBlow} blow
 */
function isCovered(blow) {
  const location = locationIn(blow);
  return (
    Boolean(blow.id) &&
    lexicon().damage_types.includes(blow.damageType) &&
    !EXPLOSIVE.test(blow.damageModifier ?? "") &&
    (!location || Boolean(placeMeant(location)))
  );
}

/** @param {WoundLedger.GurpsBlow} blow */
function locationIn({ hitlocation }) {
  return hitlocation?.trim().replace(/^random$/i, "");
}

/**
 * The id comes from the roll and the victim, since one roll may be dropped on several.
 * @param {Actor} victim
 * @param {WoundLedger.GurpsBlow} blow
 * @returns {WoundLedger.Command}
 */
function hitOn(victim, blow) {
  const message = game.messages.contents.findLast((each) => damageIn(each).some(({ id }) => id === blow.id));
  // The blow names only the attacker's base actor, which twelve tokens may share.
  const attacker = message?.speakerActor ?? game.actors.get(blow.attacker);
  const aim = (message && flagsOf(message).aim) ?? placeMeant(locationIn(blow) ?? "");
  const divisor = Number(blow.armorDivisor);
  return {
    type: "hit",
    id: `damage.${digest(blow.id, victim.uuid)}`,
    target: victim.uuid,
    ...(attacker && isCreature(attacker) && canEnrol(attacker) && { attacker: attacker.uuid }),
    ...(aim && { aim }),
    damage: Math.max(0, Math.floor(Number(blow.damage))),
    damage_type: blow.damageType,
    ...(divisor > 0 && { armor_divisor: divisor }),
    ...(divisor === IGNORES_DR && { ignores_dr: true }),
    ...(Boolean(message?.blind || message?.whisper.length) && { secret: true }),
  };
}

/**
 * The message stays draggable, so a blow may be dropped again, alone or with the rest of its volley.
 * @param {WoundLedger.Command[]} hits
 */
async function recordOnce(hits) {
  const known = await Promise.all(hits.map(isRecorded));
  const fresh = hits.filter((_hit, index) => !known[index]);
  if (!fresh.length) return ui.notifications.info(t("Gurps.AlreadyDropped"));
  // The ledger refuses a whole batch for one repeat, so a tab that cannot ask it sends each blow alone.
  const commands = ledger.ready ? [batchOf(`damage.${digest(fresh)}`, fresh)] : fresh;
  await Promise.all(commands.map(record));
  if (game.user.isGM && !ledger.ready) ui.notifications.info(t("Gurps.Queued"));
}

/** @param {WoundLedger.Command} command */
async function isRecorded({ id }) {
  try {
    return (await ledger.history({ action: id })).length > 0;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
