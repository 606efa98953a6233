/** What a user does through the dnd4e system's own sheets and chat buttons. */
import { rigged } from "../../dice/terms.mjs";
import { audience } from "../../documents/chat-message.mjs";
import { SURGES } from "./actor.mjs";
import { commonReplace, effectBonus, getWeaponUse } from "./item.mjs";

export const FACES = { critical: 20, hit: 17, miss: 3, fumble: 1, immune: 10 };

export const powerOf = (actor, name) => (name ? actor.items.getName(name) : actor.itemTypes.power[0]);

async function attackRoll(power, token, verdict) {
  rigged.unshift(FACES[verdict]);
  const { def, ability } = power.system.attack;
  const roll = await power.attackRoll(Boolean(token));
  if (!token) return roll;
  roll.options.multirollData = {
    target: token.name,
    targetID: token.id,
    total: roll.total,
    hitstate: game.settings.get("dnd4e", "automationCombat") ? verdict : "",
    critstate: ["hit", "miss"].includes(verdict) ? "" : verdict,
    def,
    mod: ability,
    immune: verdict === "immune",
  };
  return roll;
}

export const play = {
  /** One message with a roll for each `[token id, verdict]`, or one plain roll without any. */
  async attack(actor, verdicts, { mode, power: name }) {
    const power = powerOf(actor, name);
    const rolls = [];
    for (const [id, verdict] of verdicts) rolls.push(await attackRoll(power, canvas.tokens.get(id), verdict));
    if (!rolls.length) rolls.push(await attackRoll(power, null, "hit"));
    const speaker = ChatMessage.getSpeaker({ actor });
    const flavor = `Attack Roll: ${foundry.utils.escapeHTML(power.name)}`;
    return (await ChatMessage.create({ speaker, flavor, rolls, ...audience(mode) })).id;
  },

  /** The message names no target and no attack. */
  async rollDamage(actor, name) {
    const power = powerOf(actor, name);
    const base = commonReplace(
      power.system.hit.formula,
      actor,
      power.system,
      getWeaponUse(power.system, actor)?.system,
    );
    const weapon = getWeaponUse(power.system, actor)?.system;
    const versatile = Number(Boolean(weapon?.properties.ver && weapon.weaponHand === "hTwo"));
    const bonus = power.system.hit.damageBonusNull ? 0 : effectBonus(power, "damage");
    const roll = new Roll(`${base} + ${versatile} + (${bonus})`, {}, { hitType: "normal" });
    await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor: "Damage Roll" });
    return roll.total;
  },

  async applyFromChat(actor, content) {
    const shown = [...document.querySelectorAll(`#chat ${content}`)].at(-1);
    shown.click();
    await actor.applyDamage(game.messages.get(shown.closest(".message").dataset.messageId).rolls[0].total);
  },

  secondWind: async (actor) => void (await actor.secondWind(null, { bonus: "" })),
  shortRest: async (actor, surge) => void (await actor.shortRest(null, { surge, bonus: "" })),
  longRest: async (actor, envi) => void (await actor.longRest(null, { envi })),

  /** What the system adds to the die of a saving throw. */
  async saveBonus(actor) {
    const options = { dc: 10 };
    await actor.rollSave(null, ...(game.release.generation === 13 ? [options] : [null, options]));
    const [roll] = game.messages.contents.at(-1).rolls;
    return roll.total - roll.dice[0].total;
  },

  heal(actor, amount, surge) {
    const surgeAmount = Number(["surge", "surgeCost"].includes(surge));
    const surgeValueAmount = Number(["surge", "surgeValue"].includes(surge));
    return actor.applyDamage(amount, -1, { surgeAmount, surgeValueAmount });
  },

  /** Two updates: the hit points, then the surge. */
  async healMenu(actor) {
    const { surgeValue, surges } = actor.system.details;
    await actor.applyDamage(surges.value > 0 ? surgeValue : 0, -1);
    if (surges.value > 0) await actor.update({ [SURGES]: surges.value - 1 });
  },

  /** An item that costs a surge writes the count as text. */
  consumeSurge: (actor) => actor.update({ [SURGES]: `${actor.system.details.surges.value - 1}` }),
};
