/** What each user sees on a card, and the buttons on cards and attack messages. */

import { system } from "../base/adapter.mjs";
import { cardId, cardRow, rowsOfCard } from "../apply/cards.mjs";
import { flagsOf } from "../base/flags.mjs";
import { isFlyingHere, landingHere } from "../base/flying-dice.mjs";
import { isAwaitedHere, ownRolls, untilRolled } from "../base/own-rolls.mjs";
import { t, template } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { heldRows } from "../bridge/suspense.mjs";
import { drawFigure } from "../bridge/views.mjs";
import { listenForPicks, openChoices, waitingPicks } from "../windows/picks.mjs";
import { buttonRow } from "./buttons.mjs";
import { amendmentButtons, attackButtons, batchButtons, correctionButtons } from "./card-buttons.mjs";
import { missButtons, missesOn } from "./miss-buttons.mjs";

/** @typedef {WoundLedger.CardRow & {full?: Protocol.Row}} Shown */

/** @type {WeakMap<HTMLElement, object>} The latest request for each card: a slower, older one must not win. */
const latest = new WeakMap();

export function registerChat() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    if (game.user.isGM && !flagsOf(message).card)
      addTo(html.querySelector(".message-content"), attackButtons(message));
    show(message, html);
  });
  Hooks.on("woundLedger.status", () => refresh(() => true));
  Hooks.on("woundLedger.update", ({ rows }) => {
    const [cards, causes] = [
      new Set(rows.map(cardId)),
      new Set(rows.map(({ id }) => id.replace(/\++$/, ""))),
    ];
    refresh((message) => cards.has(message.id ?? "") || missesOn(message).some((id) => causes.has(id)));
  });
  /** @type {string[]} */
  let heldCards = [];
  Hooks.on("woundLedger.suspense", () => {
    const before = heldCards;
    heldCards = heldRows().map(cardId);
    refresh(({ id }) => before.includes(String(id)) && !heldCards.includes(String(id)));
  });
  refreshWithPicks(["woundLedger.suspense"], () =>
    ownRolls()
      .filter(isAwaitedHere)
      .map(({ key }) => key),
  );
  refreshWithPicks(["woundLedger.queue"], waitingPicks);
  // A pick can also close or reopen with no change to its own row, as when its target dies.
  refreshWithPicks(["woundLedger.suspense", "woundLedger.update", "updateActor"], () =>
    openChoices().map(({ key }) => key),
  );
}

/**
 * @param {("woundLedger.queue" | "woundLedger.suspense" | "woundLedger.update" | "updateActor")[]} hooks
 * @param {() => string[]} keys The cards of the picks that come into this list or leave it are drawn again.
 */
function refreshWithPicks(hooks, keys) {
  /** @type {Set<string>} */
  let known = new Set();
  const compare = () => {
    const now = new Set(keys());
    const changed = [...now.symmetricDifference(known)];
    known = now;
    if (changed.length) refresh((message) => changed.some((key) => flagsOf(message).card?.includes(key)));
  };
  for (const hook of hooks) Hooks.on(hook, compare);
  Hooks.once("ready", compare);
}

/** @param {(message: ChatMessage) => boolean} isAffected */
function refresh(isAffected) {
  for (const html of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-message-id]")
  )) {
    const message = game.messages.get(html.dataset.messageId ?? "");
    if (message && isAffected(message)) show(message, html);
  }
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
function show(message, html) {
  if (flagsOf(message).card) showCard(message, html);
  else if (game.user.isGM && missesOn(message).length) showMisses(message, html);
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
async function showMisses(message, html) {
  const request = {};
  latest.set(html, request);
  // Without the bridge there is no correcting. The buttons come back with it.
  const buttons = await missButtons(message).catch((error) =>
    error instanceof Refusal ? [] : Promise.reject(error),
  );
  if (latest.get(html) !== request) return;
  const wasAtBottom = isInSight(html.parentElement?.lastElementChild);
  html.querySelector(".wound-ledger-misses")?.remove();
  addTo(html.querySelector(".message-content"), buttons)?.classList.add("wound-ledger-misses");
  if (wasAtBottom) scrollDown();
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
async function showCard(message, html) {
  const content = html.querySelector(".message-content");
  if (!content || !message.author?.isGM || !message.isContentVisible) return;
  const request = {};
  latest.set(html, request);
  const id = String(message.id);
  // Not left to `refresh`: the dice may land before Foundry has put the card in the log.
  if (html.classList.toggle("wound-ledger-flying", isFlyingHere(id)))
    landingHere(id).then(() => showCard(message, html));

  /** @type {{number: number, rows: WoundLedger.CardRow[]}} */
  const card = JSON.parse(flagsOf(message).card ?? "");
  const full = await fullRows(message, card.number);
  // The ledger may be ahead of the card, with a save that nobody has seen rolled.
  const isAhead = (/** @type {Shown} */ { number, full }) =>
    heldRows().some((row) => row.number === number) &&
    (full?.players?.dice?.length ?? 0) > (card.rows.find((row) => row.number === number)?.dice ?? Infinity);
  /** @type {Shown[]} */
  const rows = full && !full.some(isAhead) ? full : card.rows;
  const [choices, answered] = [openChoices(), waitingPicks()];
  const markup = await foundry.applications.handlebars.renderTemplate(template("card"), {
    rows: rows.map(asFarAsRolled).map((row) => ({
      ...row,
      secret: row.full && !row.full.players,
      figure: row.regions.length ? figureOf(row) : "",
      choice: choices.find(({ key }) => key === row.key || key === row.full?.id),
      pickWaits: answered.includes(row.key ?? ""),
    })),
  });
  if (latest.get(html) !== request) return;

  const wasAtBottom = isInSight(html.parentElement?.lastElementChild);
  content.innerHTML = markup;
  listenForPicks(content);
  content.querySelectorAll(".wound-ledger-row").forEach((section, index) => {
    const row = rows[index];
    addTo(section, system().cardButtons?.(row) ?? []);
    if (!row.full) return;
    addTo(section, amendmentButtons(row.full))?.classList.add("wound-ledger-amendments");
    addTo(section, correctionButtons(row.full));
  });
  addTo(content.firstElementChild, batchButtons(rows.flatMap(({ full }) => full ?? [])));
  if (wasAtBottom) scrollDown();
}

/**
 * @param {Shown} row
 * @returns {Shown & {rollWaits?: string}}
 */
function asFarAsRolled(row) {
  const roll = ownRolls().find((each) => each.key === row.key && isAwaitedHere(each));
  return roll ? { ...untilRolled(row, roll), rollWaits: t("Picks.RollWaits", { name: roll.name }) } : row;
}

/** A message has grown since Foundry scrolled to it. */
function scrollDown() {
  if ("scrollBottom" in ui.chat) /** @type {any} */ (ui.chat).scrollBottom();
}

/** @param {Element | null | undefined} element */
function isInSight(element) {
  return Boolean(element && element.getBoundingClientRect().bottom <= innerHeight);
}

/**
 * The GM's version of a card, if this tab is connected to the ledger that the card came from.
 * @param {ChatMessage} message
 * @param {number} number
 * @returns {Promise<Shown[] | null>}
 */
async function fullRows(message, number) {
  try {
    const [first] = await ledger.history({ action: number });
    if (cardId(first) !== message.id) return null;
    const rows = await rowsOfCard(first);
    return rows.map((full) => {
      const { reminders, location } = full.result;
      return { ...cardRow(full, { ...full, reminders, location }), full };
    });
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** @param {Shown} row Where the blow landed: marked as it left the token if it wounded, plain white if not. */
function figureOf({ figure, regions, marks, wounds }) {
  const all = (/** @type {string} */ value) => Object.fromEntries(regions.map((region) => [region, value]));
  return drawFigure(figure, marks ?? (wounds ? all("hurt") : {}), { fills: all("#fff") });
}

/**
 * @param {Element | null} parent
 * @param {WoundLedger.Button[]} buttons
 */
function addTo(parent, buttons) {
  return buttons.length ? parent?.appendChild(buttonRow(buttons)) : undefined;
}
