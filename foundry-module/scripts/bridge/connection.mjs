import { t } from "../base/text.mjs";

/** A suspended process keeps its sockets open, so only its silence gives it away. */
const BEAT_MS = 4000;
const BEATS_TO_GIVE_UP = 15;
const PULSE = { type: "history", limit: 1 };

const ID_PREFIX = foundry.utils.randomID();
let idsMade = 0;

/** The bridge said no, or could not be asked. Nothing was recorded, unless the code is "offline". */
export class Refusal extends Error {
  /** @param {{code: string, message: string, [field: string]: any}} error */
  constructor(error) {
    super(error.message);
    this.code = error.code;
    this.error = error;
  }

  static offline() {
    return new Refusal({ code: "offline", message: t("Link.Offline"), retry: true });
  }

  /** Whether the same command may succeed later. */
  get passing() {
    return this.error.retry === true;
  }
}

/** One websocket to the bridge: requests matched with their replies, and whatever it pushes. */
export class Connection {
  #socket;
  /** @type {Map<string, PromiseWithResolvers<any> & {isPreview: boolean}>} */
  #waiting = new Map();
  #on;
  #timer = 0;
  #beatsUnheard = 1;

  /**
   * @param {URL} url
   * @param {WoundLedger.ConnectionEvents} on
   */
  constructor(url, on) {
    this.#on = on;
    this.#socket = new WebSocket(url);
    this.#socket.onopen = on.opened;
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.#beatsUnheard = 0;
      on.heard?.();
      if (frame.type === "reply") this.#settle(frame);
      else on.pushed?.(frame);
    };
    this.#socket.onclose = () => this.#giveUp();
    this.#timer = window.setTimeout(() => this.#beat(), BEAT_MS);
  }

  /**
   * @param {WoundLedger.Command} command
   * @returns {Promise<any>} The reply's result.
   * @throws {Refusal}
   */
  request(command) {
    const id = String(command.id ?? `${ID_PREFIX}.${++idsMade}`);
    const underWay = this.#waiting.get(id);
    const isPreview = Boolean(command.preview);
    // A forgotten action has the id of its previews, and neither is an answer to the other.
    const again = () => this.request(command);
    if (underWay)
      return isPreview || underWay.isPreview ? underWay.promise.then(again, again) : underWay.promise;
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(Refusal.offline());

    const answer = { ...Promise.withResolvers(), isPreview };
    this.#waiting.set(id, answer);
    this.#socket.send(JSON.stringify({ ...command, id }));
    return answer.promise;
  }

  close() {
    clearTimeout(this.#timer);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    for (const id of this.#waiting.keys()) this.#settle({ id, error: Refusal.offline().error });
  }

  /** A silent bridge may only be busy with a long correction, so the socket stays open for a while. */
  #beat() {
    this.#timer = window.setTimeout(() => this.#beat(), BEAT_MS);
    const unheard = this.#beatsUnheard++;
    if (unheard === 0) this.request(PULSE).catch(() => {});
    else if (unheard === 1) this.#on.silent();
    else if (unheard === BEATS_TO_GIVE_UP) this.#giveUp();
  }

  #giveUp() {
    this.close();
    this.#on.closed();
  }

  /** @param {any} frame A reply without an id answers a request that the bridge could not read. */
  #settle(frame) {
    const id = frame.id ?? this.#waiting.keys().next().value;
    if (frame.ok) this.#waiting.get(id)?.resolve(frame.result);
    else this.#waiting.get(id)?.reject(new Refusal(frame.error));
    this.#waiting.delete(id);
  }
}
