/** The page's one websocket to the bridge. `control.py` describes its frames. */

const PIECE_BYTES = 2 ** 18;
const RETRY_MS = 2000;
const REFUSED = 1008;
const STOPPED = "Wound Ledger stopped before it answered.";

/** @typedef {{message: string, file: string | null, data: any}} Done */

/** @type {WebSocket} */
let socket;
/** @type {{resolve: (done: Done) => void, reject: (error: Error) => void} | undefined} */
let waiting;
/** @type {Promise<unknown>} One task at a time: the answers to pings would be stuck behind the others. */
let turn = Promise.resolve();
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
    return done ? waiting?.resolve(done) : waiting?.reject(new Error(failed));
  };
  socket.onclose = ({ code }) => {
    pieces = [];
    waiting?.reject(new Error(STOPPED));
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
  const answer = turn.then(() => {
    if (socket.readyState !== WebSocket.OPEN) throw new Error(STOPPED);
    for (let at = 0; at < file.size; at += PIECE_BYTES) socket.send(file.slice(at, at + PIECE_BYTES));
    socket.send(JSON.stringify({ task, ...fields }));
    return new Promise((resolve, reject) => (waiting = { resolve, reject }));
  });
  turn = answer.catch(() => {});
  return answer;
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
