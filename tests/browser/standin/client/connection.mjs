/** This tab's line to the server that holds the world, with the faults that tests put on it. */
import { serverUrl, userId } from "../common/setup.mjs";
import { begin, crash, hasCrashed, native, track } from "./activity.mjs";

const handlers = new Map();
const awaited = new Map();
let socket;
let lastRequest = 0;
let lagMs = 0;
let gate = Promise.withResolvers();

/** One direction of the line: messages keep their order, however they are delayed. */
function lane() {
  let tail = Promise.resolve();
  return (deliver) => {
    const end = begin();
    const arrival = lagMs && new Promise((resolve) => native.setTimeout(resolve, lagMs));
    tail = tail
      .then(() => Promise.all([arrival, gate.promise]))
      .then(() => hasCrashed() || deliver())
      .catch(reportError)
      .finally(end);
  };
}

const outgoing = lane();
const incoming = lane();

function receive(message) {
  const result = handlers.get(message.kind)?.(message);
  const request = awaited.get(message.request);
  awaited.delete(message.request);
  if (message.error) request.reject(new Error(message.error));
  else request?.resolve(result);
}

/** Resolves to the world as it stands. Later messages wait for the first `release`. */
export function connect() {
  return new Promise((resolve) => {
    socket = new native.WebSocket(`${serverUrl}?user=${userId}`);
    socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      if (message.kind === "world") resolve(message);
      else if (message.kind === "crash") crash(socket);
      else if (message.kind === "pong") receive(message);
      else incoming(() => receive(message));
    });
  });
}

export function on(kind, handler) {
  handlers.set(kind, handler);
}

export function send(message) {
  const frame = JSON.stringify(message);
  outgoing(() => socket.send(frame));
}

function awaitReply() {
  awaited.set(++lastRequest, Promise.withResolvers());
  return awaited.get(lastRequest).promise;
}

/** Resolves to what this tab's handler made of the server's answer. */
export function request(message) {
  const reply = awaitReply();
  send({ ...message, request: lastRequest });
  return track(reply);
}

/** Resolves once all that the server has sent so far is here. Lag and holds do not delay it. */
export async function ping(fields = {}) {
  if (socket.readyState !== socket.OPEN || hasCrashed()) return;
  const reply = awaitReply();
  socket.send(JSON.stringify({ kind: "ping", request: lastRequest, ...fields }));
  await Promise.race([reply, new Promise((resolve) => (socket.onclose = resolve))]);
}

/** Ends all that this tab does, as a crash would. */
export function halt() {
  crash(socket);
  return true;
}

export function lag(milliseconds) {
  lagMs = milliseconds;
}

export function hold() {
  gate = Promise.withResolvers();
}

export function release() {
  gate.resolve();
}
