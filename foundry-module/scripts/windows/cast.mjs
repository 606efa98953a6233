import { t } from "../common.mjs";
import { isCreature } from "../creatures.mjs";
import { ledger } from "../link/ledger.mjs";
import { nameOf } from "./words.mjs";

/**
 * Everyone whom an action could name: those on the canvas first, then the rest of the ledger's combatants.
 * @param {Actor[]} [also] Offered even if neither knows them.
 * @returns {import("./fields.mjs").Option[]}
 */
export function cast(also = []) {
  const placed = (canvas.tokens?.placeables ?? []).flatMap(({ actor }) =>
    actor && isCreature(actor) ? actor : [],
  );
  const here = new Map([...placed, ...also].map((actor) => [actor.uuid, nameOf(actor)]));
  const elsewhere = enrolled().filter(([id]) => !here.has(id));
  return [...toldApart([...here], t("Form.Here")), ...toldApart(elsewhere, t("Form.Elsewhere"))];
}

/** Only those who have a history. */
export function enrolledCast() {
  return cast().filter(({ value }) => value in ledger.combatants);
}

/** @returns {[string, string][]} */
function enrolled() {
  return Object.entries(ledger.combatants).map(([id, { name }]) => [id, name]);
}

/**
 * Twelve goblins get a number each, and the GM can single one out by targeting or selecting its token.
 * @param {[string, string][]} named Ids with their names.
 * @param {string} group
 */
function toldApart(named, group) {
  return [...Map.groupBy(named, ([, name]) => name).values()]
    .sort(([[, a]], [[, b]]) => a.localeCompare(b, game.i18n.lang, { numeric: true }))
    .flatMap((namesakes) =>
      namesakes.map(([value, name], index) => ({
        value,
        group,
        label: namesakes.length > 1 ? t(`Form.${singledOut(value)}`, { name, number: index + 1 }) : name,
      })),
    );
}

/** @param {string} uuid */
function singledOut(uuid) {
  /** @param {Iterable<Token>} tokens */
  const among = (tokens) => [...tokens].some(({ actor }) => actor?.uuid === uuid);
  if (among(game.user.targets)) return "Targeted";
  return among(canvas.tokens?.controlled ?? []) ? "Selected" : "Namesake";
}
