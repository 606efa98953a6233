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

/**
 * A page's rows in the order of the fight, latest first. What was put among them afterwards was recorded
 * on a newer page, and is fetched from there.
 * @param {Page} page
 * @param {Filter} filter
 * @param {number | undefined} before Where the page began.
 * @param {Map<number, number>} inserted By number, the entry that each stands before.
 */
export async function inOrder({ rows, older }, filter, before = Infinity, inserted = new Map()) {
  const here = [...inserted].filter(([number, at]) => number >= before && at < before && at >= (older ?? 0));
  const more = await Promise.all(here.map(([action]) => ledger.history({ ...filter, action })));
  return [...rows, ...more.flat()].sort((a, b) => compare(b.place, a.place));
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
function compare(a, b) {
  const at = a.findIndex((each, index) => each !== b[index]);
  return at < 0 || at >= b.length ? a.length - b.length : a[at] - b[at];
}
