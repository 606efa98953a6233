/** Counts the work that this tab has in flight, so that a test can wait for all of it to end. */

/** Longer timers are reconnection delays and time-outs, which a quiet tab may have running. */
const SHORT_TIMER_MS = 300;
const IN_TRANSIT_MS = 15;
const LOOKS_FOR_REST = 30;

const open = new Set();
const sockets = new Set();
let steps = 0;
let crashed = false;

/** Notes the start of some work, and returns the function that notes its end. */
export function begin() {
  const end = () => {
    if (open.delete(end)) steps += 1;
  };
  open.add(end);
  return end;
}

export function track(promise) {
  return promise.finally(begin());
}

/** Pauses first, so that a message which another process has just sent can arrive. */
export async function activity() {
  await new Promise((resolve) => native.setTimeout(resolve, IN_TRANSIT_MS));
  return { busy: !crashed && open.size > 0, steps };
}

/** Like `activity`, but first gives work in flight a while to end. Asking from outside costs far more. */
export async function activityAtRest() {
  let found = await activity();
  for (let looks = 1; found.busy && looks < LOOKS_FOR_REST; looks += 1) found = await activity();
  return found;
}

export const hasCrashed = () => crashed;

/** From here on nothing leaves or reaches the tab, and no timer fires. */
export function crash(serverSocket) {
  crashed = true;
  for (const socket of [serverSocket, ...sockets]) socket.close();
}

export const native = {
  WebSocket,
  fetch: fetch.bind(window),
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
};

const timers = new Map();

window.setTimeout = (callback, delay = 0, ...args) => {
  const id = native.setTimeout(() => {
    window.clearTimeout(id);
    if (!crashed) callback(...args);
  }, delay);
  if (delay <= SHORT_TIMER_MS) timers.set(id, begin());
  return id;
};

window.clearTimeout = (id) => {
  timers.get(id)?.();
  timers.delete(id);
  native.clearTimeout(id);
};

window.fetch = (...args) => track(native.fetch(...args));

/** A socket to the bridge, which answers each frame with one reply. */
window.WebSocket = class extends native.WebSocket {
  #awaited = [begin()];

  constructor(...args) {
    super(...args);
    sockets.add(this);
    const endOne = () => this.#awaited.shift()?.();
    for (const type of ["open", "message", "error", "close"]) {
      this.addEventListener(type, (event) => crashed && event.stopImmediatePropagation());
    }
    this.addEventListener("open", endOne);
    this.addEventListener("message", ({ data }) =>
      JSON.parse(data).type === "reply" ? endOne() : begin()(),
    );
    this.addEventListener("close", () => this.#awaited.splice(0).forEach((end) => end()));
  }

  send(data) {
    if (crashed) return;
    if (this.readyState === this.OPEN) this.#awaited.push(begin());
    super.send(data);
  }
};
