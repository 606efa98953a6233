import { isCreature } from "../../base/creatures.mjs";

const ATTACK_OPTIONS = ["multirollData", "powerEffects", "attackedDef"];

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
  const rolls = options.flatMap(({ multirollData: verdict }) => {
    const target = tokens?.get(verdict?.targetID);
    if (!target?.actor) return [];
    // With its "automationCombat" setting off, the system leaves the verdict empty.
    const hits = verdict.hitstate ? ["hit", "critical"].includes(verdict.hitstate) : null;
    return { target, hits, critical: verdict.critstate === "critical" };
  });
  const actor = token?.actor ?? game.actors.get(speaker.actor ?? "");
  return { attacker: actor && isCreature(actor) ? actor : undefined, unseen: token?.hidden ?? false, rolls };
}
