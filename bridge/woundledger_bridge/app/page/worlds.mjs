/** The worlds that ask to pair, are paired, or are connected. */

import { ask } from "./control.mjs";
import { byId, filled, redraw, spoken } from "./dom.mjs";

/** @typedef {{campaign: string, origin: string, release: string | null, key: string | null}} Connected */
/** @typedef {{digest: string, campaign: string, origin: string, world: string, user: string, made: string}} Key */
/** @typedef {{campaign: string, world: string, user: string, release: string | null}} Asked */
/**
 * @typedef {object} Overview
 * @property {string} release
 * @property {number} port
 * @property {string} manifest
 * @property {Connected[]} connected
 * @property {{id: string, code: string, origin: string, asked: Asked}[]} requests
 * @property {boolean} turned_away
 */

/** Another site must not be able to slide its own request under a click that was meant for another. */
const STEADY_MS = 600;

/** @param {Overview} overview */
export function showRequests({ requests, release, turned_away }) {
  byId("turned-away").hidden = !turned_away;
  document.title = requests.length ? "Allow pairing? · Wound Ledger" : "Wound Ledger";
  const cards = requests.map(({ id, code, origin, asked }) =>
    filled(
      "request",
      { ...asked, code, origin, mismatch: mismatch(asked.release, release) },
      { allow: () => ask("allow", { request: id }), refuse: () => ask("refuse", { request: id }) },
    ),
  );
  if (!redraw("requests", requests, cards)) return;
  for (const allow of byId("requests").querySelectorAll(".main")) {
    allow.disabled = true;
    setTimeout(() => (allow.disabled = false), STEADY_MS);
  }
  // That a world "is no longer paired" may be about to become untrue.
  if (cards.length) byId("worlds").closest("section").querySelector("output").value = "";
  cards[0]?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Overview} overview
 * @param {Key[]} keys
 * @param {(key: Key) => Promise<{message: string}>} revoke
 */
export function showWorlds({ connected, release }, keys, revoke) {
  /** @type {(world: string, about: string, live?: Connected, key?: Key) => HTMLElement} */
  const row = (world, about, live, key) => {
    const state = live ? "Connected" : "Not connected";
    const texts = { world, about, state, mismatch: live ? mismatch(live.release, release) : "" };
    const element = filled("world", texts, { revoke: key && (() => revoke(key)) });
    element.querySelector(".lamp")?.classList.toggle("on", Boolean(live));
    return element;
  };
  const paired = keys.map((key) => {
    const live = connected.find((each) => each.key === key.digest);
    const about = `${key.origin}, paired by ${key.user || "a GM"} on ${spoken(key.made)}`;
    return row(key.world || key.campaign, about, live, key);
  });
  const byHand = connected
    .filter(({ key }) => !key)
    .map((live) => row(live.campaign, `${live.origin}, paired by hand`, live));
  redraw("worlds", [connected, keys, release], [...paired, ...byHand]);
  byId("first-steps").hidden = paired.length + byHand.length > 0;
}

/**
 * @param {string | null} theirs
 * @param {string} ours
 */
function mismatch(theirs, ours) {
  if (theirs === ours) return "";
  const cure =
    theirs && theirs.localeCompare(ours, "en", { numeric: true }) > 0
      ? "Quit this program and open the newer Wound Ledger."
      : "Install the module again from this page, and restart Foundry.";
  return `Its module is ${theirs ? `version ${theirs}` : "older"}, and this bridge is ${ours}. ${cure}`;
}
