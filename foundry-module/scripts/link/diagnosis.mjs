const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;
const PRIVATE =
  /^(10\..*|192\.168\..*|172\.(1[6-9]|2\d|3[01])\..*|\[f[cde].*|[^.]*|.*\.(local|lan|home\.arpa))$/;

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

/**
 * The likeliest reason that a socket never opened. The browser tells scripts nothing but "closed".
 * @returns {Promise<WoundLedger.Status>}
 */
export async function diagnose() {
  if (LOOPBACK.test(location.hostname) || PRIVATE.test(location.hostname)) return "NotRunning";
  if (!isSecureContext) return "PlainHttp";
  return (await mayReachLoopback()) ? "NotRunning" : "Permission";
}

async function mayReachLoopback() {
  try {
    const name = /** @type {PermissionName} */ ("loopback-network");
    return (await navigator.permissions.query({ name })).state === "granted";
  } catch {
    // A browser that does not know this permission does not ask for it.
    return true;
  }
}
