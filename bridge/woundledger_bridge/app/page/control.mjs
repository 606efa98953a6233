/** The page's one websocket to the bridge. `control.py` describes its frames. */

const PIECE_BYTES = 2 ** 18;
const RETRY_MS = 2000;
const REFUSED = 1008;

/** @typedef {{message: string, file: string | null, data: any}} Done */

/** @type {WebSocket} */
let socket;
/** @type {{resolve: (done: Done) => void, reject: (error: Error) => void}[]} Answers come in order. */
const waiting = [];
/** @type {Blob[]} */
let pieces = [];

/**
 * @param {(overview: any) => void} onOverview
 * @param {(why: "stopped" | "refused") => void} onAway
 */
export function connect(onOverview, onAway) {
  socket = new WebSocket(`ws://${location.host}/control`);
  socket.onopen = () => socket.send(key());
  socket.onmessage = ({ data }) => {
    if (data instanceof Blob) return pieces.push(data);
    const { overview, done, failed } = JSON.parse(data);
    if (overview) return onOverview(overview);
    if (done?.file) save(done.file);
    pieces = [];
    return done ? waiting.shift()?.resolve(done) : waiting.shift()?.reject(new Error(failed));
  };
  socket.onclose = ({ code }) => {
    pieces = [];
    for (const { reject } of waiting.splice(0)) reject(new Error("Wound Ledger stopped before it answered."));
    onAway(code === REFUSED ? "refused" : "stopped");
    const again = () => connect(onOverview, onAway);
    // When Wound Ledger is opened again, its new tab stores the new key.
    if (code === REFUSED) addEventListener("storage", again, { once: true });
    else setTimeout(again, RETRY_MS);
  };
}

/**
 * @param {string} task
 * @param {object} [fields]
 * @param {Blob} [file]
 * @returns {Promise<Done>}
 */
export function ask(task, fields = {}, file = new Blob()) {
  for (let at = 0; at < file.size; at += PIECE_BYTES) socket.send(file.slice(at, at + PIECE_BYTES));
  socket.send(JSON.stringify({ task, ...fields }));
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

/** Unlike a cookie, what is stored here goes to no other port. It must not stay in the address bar. */
function key() {
  if (location.hash) localStorage.key_of_run = location.hash.slice(1);
  history.replaceState(null, "", "/");
  return localStorage.key_of_run ?? "";
}

/** @param {string} name */
function save(name) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
