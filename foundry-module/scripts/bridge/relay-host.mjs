/** A paired tab opens a connection to the bridge for each guest. Its key never leaves this browser. */

import { Connection } from "./connection.mjs";
import { ledger } from "./ledger.mjs";
import { hello } from "./pairing.mjs";
import { Line, listen, tell, THIS_TAB } from "./relay.mjs";

/** A browser may let a hidden tab ping only once a minute. */
const FORGET_MS = 150_000;

/** @type {Set<Guest>} */
const guests = new Set();

export function hostOtherGms() {
  /** @param {User[]} [users] */
  const offer = (users) => ledger.ready && ledger.pairing && tell({ kind: "offer", tab: THIS_TAB }, users);
  listen((message, sender) => {
    if (message.kind === "seek") offer([sender]);
    else if (message.kind === "open" && message.tab === THIS_TAB) admit(message, sender);
    else for (const guest of guests) guest.receive(message, sender);
  });
  let wasReady = false;
  Hooks.on("woundLedger.status", () => {
    for (const guest of guests) if (guest.pairing !== ledger.pairing) guest.close();
    if (!wasReady) offer();
    wasReady = ledger.ready;
  });
}

/**
 * @param {WoundLedger.Relayed} opening
 * @param {User} user
 */
function admit(opening, user) {
  const line = new Line(opening.line ?? "", user, "host");
  if (line.isNext(opening) && ledger.ready && ledger.pairing) guests.add(new Guest(line, ledger.pairing));
  else line.send({ kind: "close" });
}

class Guest {
  #line;
  #connection;
  #isGreeted = false;
  /** Whether the bridge has stopped answering. Every message says so. */
  #isSilent = false;
  #timer = 0;

  /**
   * @param {Line} line
   * @param {{url: URL, token: string}} pairing
   */
  constructor(line, pairing) {
    this.#line = line;
    this.pairing = pairing;
    this.#connection = new Connection(pairing.url, {
      opened: () => this.#send({ kind: "opened" }),
      pushed: (frame) => this.#send({ kind: "pushed", frame }),
      silent: () => (this.#isSilent = true),
      heard: () => (this.#isSilent = false),
      closed: () => this.close(),
    });
    this.#keep();
  }

  /**
   * @param {WoundLedger.Relayed} message
   * @param {User} sender
   */
  receive(message, sender) {
    if (!this.#line.carries(message, sender)) return;
    if (!this.#line.isNext(message) || message.kind === "close") return this.close();
    this.#keep();
    if (message.kind === "ping") this.#send({ kind: "pong" });
    else if (message.kind === "request") this.#ask(message.call, message.command);
  }

  close() {
    this.#send({ kind: "close" });
    guests.delete(this);
    clearTimeout(this.#timer);
    this.#connection.close();
  }

  /**
   * The greeting is our own, so a guest gets this world's campaign and is never its writer.
   * @param {number} call
   * @param {WoundLedger.Command} command
   */
  #ask(call, command) {
    const greeting = { ...hello(this.pairing.token), seen: command.seen };
    this.#connection.request(this.#isGreeted ? { ...command, by: this.#line.peer.name } : greeting).then(
      (result) => this.#send({ kind: "reply", call, result }),
      ({ error }) => this.#send({ kind: "reply", call, error }),
    );
    this.#isGreeted = true;
  }

  /** @param {WoundLedger.Relayed} message */
  #send(message) {
    if (guests.has(this)) this.#line.send({ ...message, isSilent: this.#isSilent });
  }

  #keep() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.close(), FORGET_MS);
  }
}
