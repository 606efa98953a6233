import { system } from "../base/adapter.mjs";
import { batchOf, digest } from "../base/commands.mjs";
import { ID } from "../base/flags.mjs";
import { lastSeen } from "../bridge/last-seen.mjs";
import { queueFlag } from "../queue/queue.mjs";

const LONGEST_NAME = 256;

/** On the roller's client: an attack message is created with its hits and misses already queued. */
export function watchAttacks() {
  Hooks.on("preCreateChatMessage", (message) => {
    const attack = system().readAttack?.(message);
    if (attack) queueBlows(message, attack);
  });
}

/**
 * @param {ChatMessage} message One that is about to be created.
 * @param {WoundLedger.Attack} attack
 */
export function queueBlows(message, attack) {
  if (!lastSeen()) return;
  // The message has no id until the server has it.
  const id = `attack.${foundry.utils.randomID()}`;
  const commands = attack.rolls
    .map((roll, index) => blow(message, attack, roll, `${id}.${index}`))
    .filter((_command, index) => attack.rolls[index].hits !== null);
  if (commands.length) message.updateSource(Object.fromEntries([queueFlag(batchOf(id, commands))]));
  const misses = commands.filter(({ type }) => type === "miss").map((miss) => miss.id);
  if (misses.length) message.updateSource({ flags: { [ID]: { misses } } });
}

/**
 * The hits that an attack message leaves to the GM, because the system did not judge them.
 * @param {ChatMessage} message
 * @param {WoundLedger.Attack} attack
 */
export function undecidedHits(message, attack) {
  return attack.rolls.flatMap((roll) => {
    if (roll.hits !== null) return [];
    const command = blow(
      message,
      attack,
      { ...roll, hits: true },
      `attack.${digest(message.id, roll.target.id)}`,
    );
    return { name: roll.target.name, command };
  });
}

/**
 * @param {ChatMessage} message
 * @param {WoundLedger.Attack} attack
 * @param {WoundLedger.AttackRoll} roll
 * @param {string} id
 * @returns {WoundLedger.Command}
 */
function blow(message, { attacker, unseen, weapon }, { target, hits, critical, attack }, id) {
  const secret = unseen || target.hidden || message.blind || message.whisper.length > 0;
  return {
    type: hits ? "hit" : "miss",
    id,
    target: target.actor?.uuid,
    ...(attacker && { attacker: attacker.uuid }),
    ...(hits && critical && { critical }),
    ...storyOf(weapon, attack),
    ...(secret && { secret }),
  };
}

/**
 * @param {string | undefined} weapon
 * @param {Protocol.AttackRoll | undefined} attack
 * @returns {WoundLedger.Story}
 */
export function storyOf(weapon = "", attack) {
  const name = [...weapon.trim()].slice(0, LONGEST_NAME).join("");
  return { ...(name && { with: name }), ...(attack && { attack }) };
}
