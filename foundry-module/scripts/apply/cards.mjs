/**
 * One chat card for each action or batch. Every client receives every message, whispers too, so a
 * card holds only the players' view; a GM's tab fills in the rest as it shows the card.
 */

import { system } from "../base/adapter.mjs";
import { digest } from "../base/commands.mjs";
import { isActorUuid, isAttended } from "../base/creatures.mjs";
import { flagsOf, ID } from "../base/flags.mjs";
import { isAwaited, ownRolls, TIME_TO_ROLL_MS, untilRolled } from "../base/own-rolls.mjs";
import { t, template } from "../base/text.mjs";
import { isInserted } from "../bridge/history.mjs";
import { lastSeen } from "../bridge/last-seen.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { heldRows } from "../bridge/suspense.mjs";
import { allPlaces } from "../bridge/views.mjs";
import { rowOf } from "../queue/repeats.mjs";

const PAGE = 200;

/** @returns {Promise<boolean>} Whether anything was written. */
export async function reconcileCards() {
  const since = lastSeen()?.version ?? 0;
  const changed = since < ledger.version ? await changedSince(since) : [];
  // Only a new action gets a new card, or a miss that has become a hit: one that was cleared away stays away.
  const hits = changed.flatMap(({ stands, command, corrects }) =>
    stands && command.changes?.type === "hit" ? corrects : [],
  );
  const isNew = (/** @type {Protocol.Row} */ { number }) => number > since || hits.includes(number);
  const due = changed.filter((row) => (isWorthACard(row) && isNew(row)) || game.messages.has(cardId(row)));
  for (const { key, number } of ownRolls().filter((roll) => !isAwaited(roll))) {
    const row = await rowOf(number);
    if (row?.players?.key === key) due.push(row); // The card may be of another ledger.
  }
  for (const { type, number, command } of changed)
    if (type === "enroll" && number <= since) due.push(...(await rowsWithCards(command.combatant)));
  let wrote = false;
  for (const row of new Map(due.map((each) => [cardId(each), each])).values())
    wrote = (await post(row)) || wrote;
  return wrote;
}

/** @param {Protocol.Row} row */
export function cardId({ batch, id }) {
  return digest(ledger.campaign, batch ?? id);
}

/**
 * The rows on the same card as this one, in order.
 * @param {Protocol.Row} row
 */
export async function rowsOfCard(row) {
  const rows = row.batch ? await ledger.history({ action: row.batch, limit: PAGE }) : [row];
  const worthy = rows.filter(isWorthACard).reverse();
  return worthy.length ? worthy : [row];
}

/**
 * @param {Protocol.Row} row
 * @param {Omit<Protocol.SeenRow, "key">} told As the GM may know it, or as the players may.
 * @returns {WoundLedger.CardRow}
 */
export function cardRow(row, told) {
  const { number, stands, amended, players } = row;
  const { headline, steps, reminders, location, marks, figure } = told;
  const regions = allPlaces().find(({ name }) => name === location)?.figure ?? [];
  const { key, target, attacker } = players ?? {};
  return {
    number,
    key,
    target,
    attacker,
    headline,
    steps,
    reminders,
    stands,
    amended,
    ...(isInserted(row) && {
      earlier: row.round ? t("Card.EarlierIn", { round: row.round }) : t("Card.Earlier"),
    }),
    ...system().cardFacts?.(row),
    regions,
    marks,
    figure,
  };
}

/** @param {Protocol.Row} row */
function isWorthACard(row) {
  // A miss has no card, but one that was a hit keeps its place on it.
  const isTold = row.type === "miss" ? row.amended : isEventful(row, row) || isEventful(row, row.players);
  return isActorUuid(row.command.target ?? "") && isTold;
}

/**
 * A turn earns a card only when dice were rolled for it, and a public one only if players may see those.
 * @param {Protocol.Row} row
 * @param {Pick<Protocol.SeenRow, "dice"> | null} told
 */
function isEventful({ type }, told) {
  return Boolean(told && (ledger.rules?.announced.includes(type) || told.dice?.length));
}

/** @param {number} version */
async function changedSince(version) {
  const rows = [];
  let before;
  do {
    const page = await ledger.send({ type: "history", changed_since: version, limit: PAGE, before });
    rows.push(...page.rows);
    before = page.before;
  } while (before);
  return /** @type {Protocol.Row[]} */ (rows.reverse());
}

/**
 * An amended enrolment may have changed what a creature's cards call it.
 * @param {string} combatant
 */
async function rowsWithCards(combatant) {
  const rows = await ledger.history({ combatant, limit: PAGE });
  return rows.filter((row) => game.messages.has(cardId(row)));
}

/** @param {Protocol.Row} row */
async function post(row) {
  const rows = await rowsOfCard(row);
  if (heldRows("early").some((each) => cardId(each) === cardId(row))) return false;
  const message = game.messages.get(cardId(row));
  /** @type {WoundLedger.CardRow[] | undefined} */
  const before = message && JSON.parse(flagsOf(message).card ?? "{}").rows;
  const open = rows.flatMap((each) =>
    each.players && (each.type === "miss" || isEventful(each, each.players))
      ? { ...cardRow(each, each.players), ...diceOnCard(each, each.players, before) }
      : [],
  );
  const card = JSON.stringify({ number: rows[0].number, rows: open });
  if (!ledger.writes || (message && flagsOf(message).card === card)) return false;

  const told = open.map((each) => (each.roll ? untilRolled(each, each.roll) : each));
  const thrownFor = (/** @type {Protocol.Row} */ { number, players }) =>
    players?.dice?.slice(0, open.find((each) => each.number === number)?.throws) ?? [];
  const data = {
    content: await foundry.applications.handlebars.renderTemplate(template("card"), { rows: told }),
    whisper: open.length ? [] : game.users.filter((user) => user.isGM).map((user) => user.id),
    rolls: rows.flatMap(thrownFor).flatMap(asRoll),
    flags: { [ID]: { card } },
  };
  if (message) await message.update(data);
  else
    await ChatMessage.create({ ...data, _id: cardId(row), speaker: { alias: t("Title") } }, { keepId: true });
  return true;
}

/**
 * Which of a row's dice the card throws, and which it leaves to a player. A row that is revealed
 * afterwards throws none, or revealing a whole fight would rain dice.
 * @param {Protocol.Row} row
 * @param {Protocol.SeenRow} seen
 * @param {WoundLedger.CardRow[]} [before] The card's rows, if it has been posted.
 * @returns {Pick<WoundLedger.CardRow, "dice" | "throws" | "roll">}
 */
function diceOnCard(row, { key, headline, dice = [], own_roll: own }, before) {
  const { number, stands, command } = row;
  const old = before?.find((each) => each.number === number);
  const kept = { dice: dice.length, throws: before && !old ? 0 : old?.throws };
  if (!own || !stands) return kept;
  const throws = dice.length - own.dice.length;
  const roll = { ...own, key, number, headline, card: cardId(row), target: command.target };
  if (old?.roll) return isAwaited(old.roll) ? { ...kept, roll: { ...roll, until: old.roll.until } } : kept;
  // Damage that comes late can bring a save to a card that had none.
  const isNew = !before || (old?.throws === undefined && (old?.dice ?? Infinity) <= throws);
  if (!isNew || !game.settings.get(ID, "ownRolls") || !isAttended(roll.target)) return kept;
  return { ...kept, throws, roll: { ...roll, until: game.time.serverTime + TIME_TO_ROLL_MS } };
}

/**
 * A die that the ledger rolled, as a Foundry roll, so that 3D dice show it.
 * @param {Protocol.Row["dice"][number]} roll
 */
export function asRoll({ name, die, faces }) {
  if (!faces.length) return [];
  const results = faces.map((result) => ({ result, active: true }));
  // A game system may look for a total to colour on a 1 or a 20, and throw on a card, which shows none.
  const options = /** @type {{}} */ ({ flavor: name, critical: die.sides + 1, fumble: 0 });
  const term = new foundry.dice.terms.Die({
    number: die.count,
    faces: die.sides,
    results,
    options,
  });
  return [JSON.stringify(Roll.fromTerms([term]))];
}
