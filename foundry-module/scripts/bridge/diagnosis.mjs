const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;
const PRIVATE =
  /^(10\..*|192\.168\..*|172\.(1[6-9]|2\d|3[01])\..*|\[f[cde].*|[^.]*|.*\.(local|lan|home\.arpa))$/;

/**
 * The likeliest reason that a socket never opened. The browser tells scripts nothing but "closed".
 * @returns {Promise<"NotRunning" | "PlainHttp" | "Permission">}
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
