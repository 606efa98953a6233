/** What a user does in the real dnd4e system: through its power cards, its dialogs and its chat buttons. */
import { activity } from "../client/activity.mjs";
import { rigged } from "../dice/terms.mjs";
import { FACES, play as imitated, powerOf } from "../systems/dnd4e/play.mjs";
import { click, inMode, onMessage, posted, targeting, until } from "./gestures.mjs";

const DIALOG = ".roll-dialogue";

/** Posts the power's card, presses one of its buttons, and answers the dialog. */
async function rollFromCard(power, action, answer) {
  const card = await posted(() => power.roll());
  const message = await posted(
    async () => {
      await click(onMessage(card, `button[data-action=${action}]`));
      await click(`${DIALOG} footer [data-action=${answer}]`);
    },
    ({ isRoll, flags }) => isRoll && !("card" in (flags["wound-ledger"] ?? {})),
  );
  await until(() => !document.querySelector(DIALOG));
  return message;
}

/** The system's buttons do not wait for what they start. */
async function written(actor, gesture) {
  let hasUpdated = false;
  const id = Hooks.on("preUpdateActor", (each) => void (hasUpdated ||= each === actor));
  gesture();
  await until(() => hasUpdated);
  Hooks.off("preUpdateActor", id);
  while ((await activity()).busy);
}

/** Opens one of the dialogs that the actor's sheet has a button for, fills it in, and submits it. */
async function answerDialog(actor, file, fields) {
  const path = game.release.generation === 13 ? `apps/${file}.js` : `applications/apps/${file}.mjs`;
  const [Dialog] = Object.values(await import(`/systems/dnd4e/module/${path}`));
  const { form } = await new Dialog({ document: actor }).render({ force: true });
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
  await written(actor, () => form.querySelector("footer button").click());
}

export const play = {
  ...imitated,

  async attack(actor, verdicts, { mode, power }) {
    rigged.unshift(...(verdicts.length ? verdicts.map(([, verdict]) => FACES[verdict]) : [FACES.hit]));
    const tokens = verdicts.map(([id]) => canvas.tokens.get(id));
    const roll = () => rollFromCard(powerOf(actor, power), "attack", "normal");
    return (await inMode(mode, () => targeting(tokens, roll))).id;
  },

  async rollDamage(actor, power) {
    return (await rollFromCard(powerOf(actor, power), "damage", "normal")).rolls[0].total;
  },

  async applyFromChat(actor, content) {
    const message = [...document.querySelectorAll(`#chat ${content}`)].at(-1).closest(".message");
    actor.getActiveTokens()[0].control();
    await written(actor, () => message.querySelector("[data-action=Damage]").click());
  },

  secondWind: (actor) => answerDialog(actor, "second-wind", {}),
  shortRest: (actor, surge) => answerDialog(actor, "short-rest", { surge }),
  longRest: (actor, envi) => answerDialog(actor, "long-rest", { envi }),
  healMenu: (actor) => answerDialog(actor, "heal-menu-dialog", {}),
};
