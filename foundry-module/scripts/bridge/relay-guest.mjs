import { Refusal } from "./connection.mjs";
import { Line, listen, tell } from "./relay.mjs";

const BEAT_MS = 4000;
const BEATS_TO_GIVE_UP = 6;

/** @type {RelayedConnection | null} */
let current = null;

/** Paired tabs answer with an offer. They also make one whenever they reach the bridge. */
export function seekHost() {
  tell({ kind: "seek" });
}

/** @param {(host: WoundLedger.Host) => void} offered */
export function watchHosts(offered) {
  listen((message, user) => {
    if (message.kind === "offer") offered({ user, tab: message.tab });
    else current?.receive(message, user);
  });
  Hooks.on("userConnected", (user, isConnected) => {
    if (!isConnected && user === current?.host) current.giveUp();
  });
}

/** Stands in for a `Connection`: the host's tab holds the real one. */
export class RelayedConnection {
  #line;
  #on;
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  #waiting = new Map();
  #calls = 0;
  #timer;
  #beatsUnheard = 1;

  /**
   * @param {WoundLedger.Host} host
   * @param {WoundLedger.ConnectionEvents} on
   */
  constructor({ user, tab }, on) {
    current = this;
    this.host = user;
    this.#on = on;
    this.#line = new Line(foundry.utils.randomID(), user, "guest");
    this.#line.send({ kind: "open", tab });
    this.#timer = window.setInterval(() => this.#beat(), BEAT_MS);
  }

  /**
   * @param {WoundLedger.Command} command
   * @returns {Promise<any>} The reply's result.
   * @throws {Refusal}
   */
  request(command) {
    if (current !== this) return Promise.reject(Refusal.offline());
    const answer = Promise.withResolvers();
    this.#waiting.set(++this.#calls, answer);
    this.#line.send({ kind: "request", call: this.#calls, command });
    return answer.promise;
  }

  close() {
    if (current !== this) return;
    current = null;
    clearInterval(this.#timer);
    this.#line.send({ kind: "close" });
    for (const { reject } of this.#waiting.values()) reject(Refusal.offline());
  }

  giveUp() {
    this.close();
    this.#on.closed();
  }

  /**
   * @param {WoundLedger.Relayed} message
   * @param {User} sender
   */
  receive(message, sender) {
    if (!this.#line.carries(message, sender)) return;
    if (!this.#line.isNext(message) || message.kind === "close") return this.giveUp();
    this.#beatsUnheard = 0;
    if (message.isSilent) this.#on.silent();
    else this.#on.heard?.();

    if (message.kind === "opened") this.#on.opened();
    else if (message.kind === "pushed") this.#on.pushed?.(message.frame);
    else if (message.kind === "reply") {
      const answer = this.#waiting.get(message.call);
      this.#waiting.delete(message.call);
      if (message.error) answer?.reject(new Refusal(message.error));
      else answer?.resolve(message.result);
    }
  }

  /** Foundry tells when a user leaves, but not when one of their tabs closes or freezes. */
  #beat() {
    const unheard = this.#beatsUnheard++;
    if (unheard === BEATS_TO_GIVE_UP) return this.giveUp();
    if (unheard === 2) this.#on.silent();
    this.#line.send({ kind: "ping" });
  }
}
