import { ledger } from "../bridge/ledger.mjs";

const PAGE = 30;

/** The ledger searches only part of the history in one request. This many make a page, however few match. */
const MOST_REQUESTS = 10;

/**
 * @typedef {{combatant?: string, text?: string}} Filter
 * @typedef {{rows: Protocol.Row[], encounters: Record<string, string>, older: number | null}} Page
 */

/**
 * One page of the history, newest first.
 * @param {Filter} filter
 * @param {number} [before]
 * @returns {Promise<Page>}
 */
export async function fetchPage(filter, before) {
  /** @type {Page} */
  const page = { rows: [], encounters: {}, older: before ?? null };
  for (let asked = 0; asked < MOST_REQUESTS && page.rows.length < PAGE; asked++) {
    const found = await ledger.send({
      type: "history",
      ...filter,
      before: page.older,
      limit: PAGE - page.rows.length,
    });
    page.rows.push(...found.rows);
    Object.assign(page.encounters, found.encounters);
    page.older = found.before;
    if (page.older === null) break;
  }
  return page;
}

/** The encounter under way: the only one whose rounds a rewind can name. */
export async function fetchCurrentEncounter() {
  return (await ledger.history({ limit: 1 })).at(0)?.encounter ?? null;
}
