/** What a user does through the gurps system's own sheets and chat messages. */
/* global GURPS */
import { randomID } from "../../common/utils.mjs";
import { audience } from "../../documents/chat-message.mjs";
import { damageDialogs } from "./actor.mjs";

const sum = (modifiers) => modifiers.reduce((total, { modint }) => total + modint, 0);

/** An actor's own modifier goes into the bucket once for every tag that it shares with the roll. */
function addTaggedModifiers(actor, tags) {
  for (const text of actor.system.conditions.self.modifiers) {
    const [, mod, desc] = text.match(/^([+-]\d+)(.*?)[#@]/) ?? [];
    const matching = [...text.matchAll(/#(\S+)/g)].filter(([, tag]) => ["all", ...tags].includes(tag));
    matching.forEach(() => GURPS.ModifierBucket.addModifier(mod, desc.trim(), undefined, true));
  }
}

/** For a tag of the system, a formula and its level. Every creature of the tests has this weapon and these skills. */
const ROLLS = [
  ["hit", 'M:"Sword"', 30],
  ["strike", 'M:"Sword"', 30],
  ["defense", "Dodge", 9],
  ["physical", 'S:"Climbing"', 12],
  ["skill", 'S:"History"', 12],
  ["attribute", "ST", 10],
];

export const rollFor = (tags) => ROLLS.find(([tag]) => tags.includes(tag));

export const play = {
  /** A click on a penalty in the sheet's hit locations, or in the bucket's list of them. */
  aimBySystem: (penalty, location) => GURPS.ModifierBucket.addModifier(penalty, `to hit ${location}`),

  damageDialogs: () => damageDialogs,

  /** A roll against a skill, with the system's tags for its kind. Resolves to the modifier that applied. */
  async successRoll(actor, tags) {
    const [, formula, level] = rollFor(tags);
    addTaggedModifiers(actor, tags);
    const targetmods = GURPS.ModifierBucket.applyMods();
    const roll = await new Roll("3d6").evaluate();
    const margin = level + sum(targetmods) - roll.total;
    const speaker = ChatMessage.getSpeaker({ actor });
    const outcome = {
      chatthing: `[@${actor.id}@${formula}]`,
      thing: formula.replace(/^\w:|"/g, ""),
      rtotal: roll.total,
      finaltarget: level + sum(targetmods),
      targetmods,
      margin,
      failure: margin < 0 || roll.total >= 17,
    };
    GURPS.setLastTargetedRoll(outcome, speaker.actor, speaker.token, true);
    await roll.toMessage({ speaker });
    return sum(targetmods);
  },

  /** Posts one message for these amounts of basic damage. It empties the bucket too. */
  async rollDamage(actor, amounts, fields, mode) {
    const modifier = sum(GURPS.ModifierBucket.applyMods());
    const payload = amounts.map((amount, index) => ({
      id: randomID(),
      attacker: actor?.id ?? game.user.id,
      dice: "2d",
      damage: Math.max(amount + modifier, fields.damageType === "cr" ? 0 : 1),
      damageModifier: null,
      armorDivisor: 0,
      target: amounts.length > 1 ? `${index + 1}` : "",
      hitlocation: null,
      ...fields,
    }));
    const transfer = { type: "damageItem", payload, userTarget: game.user.targets.first()?.id ?? null };
    const message = await ChatMessage.create({
      speaker: ChatMessage.getSpeaker({ actor }),
      content: `<p>Damage: ${payload.map(({ damage }) => damage).join(", ")} ${fields.damageType}</p>`,
      flags: { gurps: { transfer } },
      ...audience(mode),
    });
    return message.flags.gurps.transfer.payload;
  },

  /** A drop on the canvas. A player may drop only their own character's damage. */
  async dropDamage(payload, actor) {
    const isTheirs = game.user.character?.id === payload.attacker && !Array.isArray(payload);
    if (!game.user.isGM && (!isTheirs || game.settings.get("gurps", "only-gms-open-add")))
      return void ui.notifications.warn("You may not apply damage.");
    await actor.handleDamageDrop(Object.assign(payload, { token: actor.getActiveTokens()[0] }));
  },

  dropOnSheet: (payload, actor) => actor.handleDamageDrop(payload),
};
