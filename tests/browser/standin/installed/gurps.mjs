/** What a user does in the real gurps system: by its formulas in brackets, its dialogs and its drops. */
/* global GURPS */
import { rigged } from "../dice/terms.mjs";
import { play as imitated, rollFor } from "../systems/gurps/play.mjs";
import { click, inMode, posted, until } from "./gestures.mjs";

// It shows its list of changes to a browser that has not seen this version.
localStorage["gurps.changelogVersion"] ??= JSON.stringify("9.9.9");

const dialogs = [];
Hooks.on("renderApplyDamageDialog", (dialog) => {
  if (!dialogs.includes(dialog)) dialogs.push(dialog);
});

/** Runs a formula for an actor, and confirms each dialog that comes before a roll. */
async function run(actor, formula) {
  canvas.tokens.releaseAll();
  actor?.getActiveTokens()[0]?.control();
  GURPS.SetLastActor(actor);
  let isDone = false;
  const done = GURPS.executeOTF(`[${formula}]`).finally(() => (isDone = true));
  const ROLL = "dialog [data-action=roll]";
  while ((await until(() => isDone || document.querySelector(ROLL))) !== true) {
    const button = document.querySelector(ROLL);
    await click(ROLL);
    await until(() => !button.isConnected);
  }
  await done;
}

const blowsOn = (message) => message.flags.gurps?.transfer?.payload;

export const play = {
  ...imitated,

  aimBySystem: (penalty, location) => GURPS.executeOTF(`[${penalty} to hit ${location}]`),

  damageDialogs: () => dialogs.map(({ actor }) => ({ actor: actor.uuid })),

  async successRoll(actor, tags, formula = rollFor(tags)[1]) {
    await posted(() => run(actor, formula));
    return GURPS.lastTargetedRoll.modifier;
  },

  /** One die, loaded to show each amount. */
  async rollDamage(actor, amounts, { damageType, damageModifier, armorDivisor, hitlocation }, mode) {
    rigged.unshift(...amounts);
    const divisor = armorDivisor ? `(${armorDivisor})` : "";
    const rest = [damageType, damageModifier, hitlocation && `@${hitlocation}`].filter(Boolean).join(" ");
    const volley = () =>
      GURPS.DamageChat.create(
        actor,
        `1d${divisor}`,
        damageType,
        null,
        null,
        amounts.map(String),
        damageModifier,
        hitlocation,
      );
    const roll = () =>
      posted(amounts.length > 1 ? volley : () => run(actor, `1d${divisor} ${rest}`), blowsOn);
    return blowsOn(await inMode(mode, roll));
  },

  async importSheet(actorId, json) {
    const { ActorImporter } = await import("/systems/gurps/module/actor/actor-importer.js");
    const actor = game.actors.get(actorId);
    const { name } = actor;
    await new ActorImporter(actor).importActorFromGCS(json, "sheet.gcs", "sheet.gcs", true);
    await actor.update({ name });
  },

  /** Asks the calculator behind the system's damage dialog about a crushing blow to the torso. */
  async isMajorWound(actor, damage) {
    const { CompositeDamageCalculator } = await import("/systems/gurps/module/damage/damagecalculator.js");
    const blow = { damage, damageType: "cr", armorDivisor: 0, hitlocation: "Torso" };
    return new CompositeDamageCalculator(actor, [blow]).effects.some(({ type }) => type === "majorwound");
  },

  /** What that calculator makes of each blow to the torso, with these of the dialog's boxes set. */
  async injuries(actor, blows) {
    const { CompositeDamageCalculator } = await import("/systems/gurps/module/damage/damagecalculator.js");
    return blows.map(([blow, boxes]) => {
      const calculator = new CompositeDamageCalculator(actor, [{ ...blow, hitlocation: "Torso" }]);
      Object.assign(calculator, boxes);
      const pushed = calculator.effects.find(({ type }) => type === "knockback");
      return [calculator.pointsToApply, calculator.penetratingDamage, pushed?.amount ?? 0];
    });
  },

  async dropDamage(payload, actor) {
    const { x, y } = actor.getActiveTokens()[0].center;
    await GURPS.DamageChat._dropCanvasData(canvas, { type: "damageItem", payload, x, y });
  },
};
