/** How far a creature is from a blast: measured if the map can tell, and otherwise asked. */

import { nameOf } from "../../base/creatures.mjs";
import { flagsOf, ID } from "../../base/flags.mjs";
import { t, template } from "../../base/text.mjs";
import { damageIn } from "./aimed-attacks.mjs";

/** @type {[RegExp, number][]} */
const YARDS_IN_UNIT = [
  [/^(yd|yard|hex)/i, 1],
  [/^(ft|foot|feet)/i, 1 / 3],
  [/^m(et.*)?$/i, 1.094],
];

/** @type {Map<string, string>} By blow, the token that was said to be hit directly. */
const directHits = new Map();

/**
 * @param {WoundLedger.GurpsBlow} blow
 * @returns {string[]}
 */
export function modifiersOf({ damageModifier }) {
  return damageModifier?.toLowerCase().match(/[^\s,]+/g) ?? [];
}

/** An explosion that is rolled with one token targeted goes off there. */
export function noteBlastCentres() {
  Hooks.on("preCreateChatMessage", (message) => {
    const [centre, other] = game.user.targets;
    const explodes = damageIn(message).some((blow) => modifiersOf(blow).includes("ex"));
    if (explodes && centre && !other) message.updateSource({ flags: { [ID]: { centre: centre.id } } });
  });
}

/**
 * @param {Actor} victim
 * @param {WoundLedger.GurpsBlow} blow
 * @param {ChatMessage} [message]
 * @returns {Promise<number | null>} Null if the question was waved away.
 */
export async function yardsFromBlast(victim, blow, message) {
  const [token, twin] = victim.getActiveTokens();
  const centre = canvas.tokens?.get(directHits.get(blow.id) ?? (message && flagsOf(message).centre) ?? "");
  const yards = (centre && token && !twin ? yardsBetween(centre, token) : null) ?? (await ask(victim));
  if (yards === 0 && token) directHits.set(blow.id, token.id);
  return yards;
}

/**
 * @param {Token} centre
 * @param {Token} token
 */
function yardsBetween(centre, token) {
  if (centre === token) return 0;
  const [, yards] = YARDS_IN_UNIT.find(([unit]) => unit.test(canvas.scene?.grid.units ?? "")) ?? [];
  const path = yards && canvas.grid?.measurePath([centre.center, token.center], {});
  return path ? Math.max(Math.round(path.distance * yards), 1) : null;
}

/**
 * @param {Actor} victim
 * @returns {Promise<number | null>}
 */
async function ask(victim) {
  const question = t("Gurps.Explosion.Question", { name: nameOf(victim) });
  const content = await foundry.applications.handlebars.renderTemplate(template("explosion"), { question });
  const answer = await /** @type {any} */ (foundry.applications.api.DialogV2).input({
    window: { title: "WOUNDLEDGER.Gurps.Explosion.Title" },
    content,
    ok: { label: "WOUNDLEDGER.Gurps.Explosion.Apply" },
  });
  return answer && Math.max(Math.round(answer.yards), 0);
}
