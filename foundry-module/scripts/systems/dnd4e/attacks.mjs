import { read } from "../../base/compat.mjs";
import { isCreature } from "../../base/creatures.mjs";

const ATTACK_OPTIONS = ["multirollData", "powerEffects", "attackedDef"];
/** @type {Record<string, string>} */
const DEFENCES = { ac: "AC", fort: "Fortitude", ref: "Reflex", wil: "Will" };

/**
 * The system rolls once for each target, and leaves its verdict in that roll's options. An attack
 * without a target is known by the power's effects or the defence that it carries there.
 * @param {ChatMessage} message
 * @returns {WoundLedger.Attack | null}
 */
export function readAttack(message) {
  const options = message.rolls.map((roll) => /** @type {Record<string, any>} */ (roll.options));
  if (!options.some((option) => ATTACK_OPTIONS.some((name) => name in option))) return null;

  const { speaker } = message;
  const tokens = (game.scenes.get(speaker.scene ?? "") ?? canvas.scene)?.tokens;
  const token = tokens?.get(speaker.token ?? "");
  const rolls = options.flatMap(({ multirollData: verdict }, index) => {
    const target = tokens?.get(verdict?.targetID);
    if (!target?.actor) return [];
    // With its "automationCombat" setting off, the system leaves the verdict empty.
    const hits = verdict.hitstate ? ["hit", "critical"].includes(verdict.hitstate) : null;
    return {
      target,
      hits,
      critical: verdict.critstate === "critical",
      attack: rollOf(message.rolls[index], verdict, target.actor),
    };
  });
  const actor = token?.actor ?? game.actors.get(speaker.actor ?? "");
  const attacker = actor && isCreature(actor) ? actor : undefined;
  return { attacker, unseen: token?.hidden ?? false, weapon: actor && powerNamed(message, actor), rolls };
}

/**
 * The message names its power only in its flavour, as in "Attack Roll: Cleave<br />Longsword". A flavour
 * that the player has rewritten may name none.
 * @param {ChatMessage} message
 * @param {Actor} actor
 */
function powerNamed({ flavor }, actor) {
  const [line] = (flavor ?? "").split(/<br\b/i);
  const shown = new DOMParser().parseFromString(line, "text/html").body.textContent ?? "";
  const names = actor.items.contents.map(({ name }) => name);
  return names
    .filter((name) => [line, shown].some((text) => text.includes(`: ${name}`)))
    .sort((a, b) => b.length - a.length)[0];
}

/**
 * @param {Roll} roll
 * @param {{def: string, hitstate: string}} verdict
 * @param {Actor} target
 * @returns {Protocol.AttackRoll}
 */
function rollOf({ dice, total = 0 }, { def, hitstate }, target) {
  const value = read(target, `system.defences.${def}.value`);
  // The system does not keep what cover and the like added. A number that belies its verdict is left out.
  const fits = Number.isInteger(value) && hitstate !== (total >= value ? "miss" : "hit");
  const against = [DEFENCES[def], fits ? value : ""].join(" ").trim();
  return { roll: dice.at(0)?.total, total: Math.floor(total), ...(against && { against }) };
}
