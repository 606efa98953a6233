/** A page of the history as the ledger window's template wants it. */

import { t, when } from "../base/text.mjs";
import { isInserted } from "../bridge/history.mjs";
import { isEditable } from "./action-form.mjs";
import { hasHiddenName } from "./secrecy.mjs";

/** They keep time. Without consequences of their own, they get one quiet line. */
const MARKERS = ["start", "tables", "begin", "round", "end", "turn", "miss", "enroll"];

const ICONS = {
  hit: "burst",
  miss: "wind",
  surge: "heart-pulse",
  adjust: "droplet",
  treat: "kit-medical",
  rest: "bed",
  slay: "skull",
  revive: "ankh",
  choose: "hand-pointer",
  check: "dice",
  wait: "hourglass-half",
  enroll: "user-plus",
  retire: "user-minus",
  undo: "rotate-left",
  redo: "rotate-right",
  amend: "pen",
  rewind: "backward",
  undoAll: "layer-group",
  edit: "pen",
  add: "plus",
  reveal: "eye",
};

/**
 * The page's rows by encounter, then by round.
 * @param {import("./history-pages.mjs").Page} page
 * @param {number | null} current The encounter under way.
 */
export function byEncounter({ rows, encounters }, current) {
  return runs(rows, "encounter").map((inEncounter) => {
    const [{ encounter }] = inEncounter;
    return {
      encounter,
      name: encounter ? encounters[encounter] : t("History.Between"),
      rounds: runs(inEncounter, "round").map((inRound) => ({
        round: inRound[0].round,
        mayRewind: encounter === current,
        rows: inRound.map(entry),
      })),
    };
  });
}

/**
 * Neighbours that agree in a field.
 * @template T
 * @param {T[]} rows
 * @param {keyof T} field
 */
export function runs(rows, field) {
  /** @type {T[][]} */
  const found = [];
  for (const row of rows) {
    if (found.at(-1)?.[0][field] === row[field]) found.at(-1)?.push(row);
    else found.push([row]);
  }
  return found;
}

/** @param {Protocol.Row} row */
function entry(row) {
  const quiet = MARKERS.includes(row.type) && !row.changes.length && !row.dice.length;
  // A correction's steps are whole sentences, and give before and after themselves.
  const isCorrection = row.corrects.length > 0;
  const changes = isCorrection ? [] : row.changes;
  const tags = { Undone: !row.stands, Added: isInserted(row), Amended: row.amended, SecretMark: row.secret };
  return {
    ...row,
    quiet,
    icon: iconOf(row.type),
    when: when(row.at),
    steps: quiet ? "" : row.steps.join(isCorrection ? " " : "; "),
    tags: Object.entries(tags).flatMap(([tag, applies]) => (applies ? t(`Card.${tag}`) : [])),
    changes: changes.map(({ name, what, before, after }) => ({
      what: row.type === "wait" ? `${name}: ${what}` : what,
      before: before ?? t("History.None"),
      after: after ?? t("History.None"),
    })),
    buttons: buttonsFor(row).map((name) => ({
      name,
      icon: iconOf(name),
      label: t(`History.Button.${name}`, { number: row.number }),
      // Undo and Redo take each other's place, and the keyboard's focus should stay there.
      slot: name === "redo" ? "undo" : name,
    })),
  };
}

/** @param {Protocol.Row} row */
function buttonsFor(row) {
  const offered = {
    undoAll: row.batch && row.undoable && row.stands,
    reveal: row.type === "enroll" && hasHiddenName(row.command),
    edit: isEditable(row),
    undo: row.undoable && row.stands,
    redo: row.undone || row.type === "rewind",
    rewind: true,
    add: true,
  };
  return Object.entries(offered).flatMap(([name, applies]) => (applies ? name : []));
}

/** @param {string} name */
function iconOf(name) {
  return `fa-solid fa-${ICONS[/** @type {keyof ICONS} */ (name)] ?? "flag"}`;
}
