import { isCreature, nameOf } from "../base/creatures.mjs";
import { t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";

/**
 * Everyone whom an action could name: those on the canvas first, then the rest of the ledger's combatants.
 * @param {Actor[]} [also] Offered even if neither knows them.
 * @returns {import("./fields.mjs").Option[]}
 */
export function creatureOptions(also = []) {
  const placed = (canvas.tokens?.placeables ?? []).flatMap(({ actor }) =>
    actor && isCreature(actor) ? actor : [],
  );
  const here = new Map([...placed, ...also].map((actor) => [actor.uuid, nameOf(actor)]));
  const enrolled = Object.entries(ledger.combatants).map(
    ([id, { name }]) => /** @type {const} */ ([id, name]),
  );
  const everyone = toldApart(new Map([...enrolled, ...here]));
  return [
    ...everyone.filter(({ value }) => here.has(value)).map((each) => ({ ...each, group: t("Form.Here") })),
    ...everyone
      .filter(({ value }) => !here.has(value))
      .map((each) => ({ ...each, group: t("Form.Elsewhere") })),
  ];
}

/**
 * Everyone who has a history, even if their token is gone.
 * @param {Record<string, string>} roster Their labels, by id.
 */
export function enrolledOptions(roster) {
  return withTheGone(
    creatureOptions().filter(({ value }) => value in ledger.combatants),
    roster,
  );
}

/**
 * Everyone whom an action in the past could name.
 * @param {Record<string, string>} roster
 * @param {Actor[]} also
 */
export function everyoneIn(roster, also) {
  return withTheGone(creatureOptions(also), roster);
}

/**
 * @param {import("./fields.mjs").Option[]} options
 * @param {Record<string, string>} roster
 */
function withTheGone(options, roster) {
  const offered = new Set(options.map(({ value }) => value));
  const gone = Object.entries(roster)
    .filter(([id]) => !offered.has(id))
    .map(([value, label]) => ({
      value,
      label,
      group: t(ledger.knows(value) ? "Form.Gone" : "Form.Earlier"),
    }));
  return [...options, ...gone.sort(byLabel)];
}

/**
 * Twelve goblins go by the ledger's labels, as on their cards, and those that it has not met yet get
 * a number here. The GM can single one out by targeting or selecting its token.
 * @param {Map<string, string>} names By id.
 */
function toldApart(names) {
  const options = [...Map.groupBy(names.keys(), (id) => String(names.get(id)))].flatMap(([name, ids]) => {
    const unmet = ids.filter((id) => ledger.combatants[id]?.name !== name);
    return ids.map((value) => {
      const number = unmet.indexOf(value) + 1;
      const label = (!number && ledger.combatants[value].label) || name;
      const numbered = unmet.length < ids.length ? t("Form.New", { number }) : number;
      const marks = ids.length > 1 ? [number && numbered, singledOut(value)].filter(Boolean) : [];
      return { value, label: marks.length ? `${label} (${marks.join(", ")})` : label };
    });
  });
  return options.sort(byLabel);
}

/** @type {(a: {label: string}, b: {label: string}) => number} */
const byLabel = (a, b) => a.label.localeCompare(b.label, game.i18n.lang, { numeric: true });

/** @param {string} uuid */
function singledOut(uuid) {
  /** @param {Iterable<Token>} tokens */
  const among = (tokens) => [...tokens].some(({ actor }) => actor?.uuid === uuid);
  if (among(game.user.targets)) return t("Form.Targeted");
  return among(canvas.tokens?.controlled ?? []) ? t("Form.Selected") : "";
}
