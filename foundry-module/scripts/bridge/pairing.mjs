/** The pairing string, and the greeting that it is for. */

import { ID } from "../base/flags.mjs";
import { t } from "../base/text.mjs";
import { Connection } from "./connection.mjs";
import { diagnose } from "./diagnosis.mjs";

const PROTOCOL = 1;

/** @type {Record<string, WoundLedger.Status>} */
const REFUSED = {
  wrong_token: "WrongToken",
  origin_refused: "Origin",
  offline: "NotRunning",
  unsupported_protocol: "Versions",
  // An older bridge does not know all the fields of our greeting.
  invalid_command: "Versions",
};

/** The string with this world's own key, or else the one that was pasted. */
export function pairingText() {
  return (ownKeys()[game.world.id] || game.settings.get(ID, "pairing")).trim();
}

/** @param {string} text A pairing string for this world alone. An empty one forgets it. */
export async function keepKey(text) {
  await game.settings.set(ID, "keys", { ...ownKeys(), [game.world.id]: text });
}

/** All the worlds of one Foundry share a browser's settings. */
function ownKeys() {
  return game.settings.get(ID, "keys");
}

/**
 * Split the string that `woundledger serve` prints. Its scheme is never rewritten: an https page may
 * open `ws://` on loopback, where the bridge has no certificate.
 * @param {string} text
 */
export function parsePairing(text) {
  try {
    const url = new URL(text.match(/wss?:\/\/[^\s"']+/i)?.[0] ?? "");
    const token = decodeURIComponent(url.hash.slice(1));
    url.hash = "";
    return token ? { url, token } : null;
  } catch {
    return null;
  }
}

/** @param {string} token */
export function hello(token) {
  return { type: "hello", ...introduction(), token, lean: true };
}

export function introduction() {
  return { protocol: PROTOCOL, campaign: game.world.id, release: game.modules.get(ID)?.version ?? "" };
}

/**
 * What to do if a bridge that let us in is of another version. Otherwise nothing.
 * @param {string} bridge
 */
export function mismatch(bridge) {
  const module = introduction().release;
  if (!bridge || bridge === module) return "";
  const older = foundry.utils.isNewerVersion(bridge, module) ? "Module" : "Bridge";
  return t(`Link.Older${older}`, { module, bridge });
}

/** @param {{code: string}} refusal Of a greeting. */
export function statusOf({ code }) {
  return REFUSED[code] ?? "Refused";
}

/**
 * Greet a bridge on a connection of its own, and hang up.
 * @param {string} text
 * @returns {Promise<WoundLedger.Failure | null>} Null if it let us in.
 */
export async function tryPairing(text) {
  const pairing = parsePairing(text);
  if (!pairing) return { status: "BadPairing" };
  /** @type {PromiseWithResolvers<WoundLedger.Failure | null>} */
  const { promise, resolve } = Promise.withResolvers();
  const unreachable = async () => resolve({ status: await diagnose() });
  try {
    /** @type {Connection} */
    const connection = new Connection(pairing.url, {
      opened: () =>
        connection.request(hello(pairing.token)).then(
          () => resolve(null),
          (refusal) => resolve({ status: statusOf(refusal), reason: refusal.message }),
        ),
      silent: unreachable,
      closed: unreachable,
    });
    return await promise.finally(() => connection.close());
  } catch {
    return { status: "Insecure" };
  }
}
