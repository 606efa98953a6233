import { ruleSets, system } from "../base/adapter.mjs";
import { isActorUuid } from "../base/creatures.mjs";
import { ID } from "../base/flags.mjs";
import { Connection, Refusal } from "./connection.mjs";
import { diagnose } from "./diagnosis.mjs";
import { lastRules, lastSeen, markSeen } from "./last-seen.mjs";
import { hello, keepKey, pairingText, parsePairing, statusOf, tryPairing } from "./pairing.mjs";
import { patched, spliced } from "./patches.mjs";
import { RelayedConnection, seekHost } from "./relay-guest.mjs";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;

/** @type {WoundLedger.Status[]} The ledger answers, but it is not the one that this world last saw. */
export const DOUBTS = ["Empty", "Different", "Older"];
/** @type {WoundLedger.Status[]} */
const UNREACHED = ["NotRunning", "Permission", "PlainHttp", "WrongToken", "Origin"];

/** This GM tab's link to the bridge, and its copy of the state. Players' tabs never connect. */
class Ledger {
  /** @type {WoundLedger.Status} */
  status = "Unpaired";
  /** The bridge's own words, when it refused us. */
  reason = "";
  /** The bridge's version. */
  release = "";
  campaign = "";
  version = 0;
  checksum = "";
  /** @type {Record<string, WoundLedger.State>} Those in play: ask `knows` before trusting an absence. */
  combatants = {};
  /** @type {Protocol.PlayersView} */
  players = { combatants: {}, choices: {} };
  /** @type {Protocol.Pending[]} */
  pending = [];
  /** @type {ReturnType<typeof parsePairing>} Null in a tab that can only be another GM's guest. */
  pairing = null;

  /** @type {Set<string> | null} Those known not to be in the ledger's state. Null if we hold all who are. */
  #absent = null;
  /** @type {Set<string>} */
  #wanted = new Set();
  /** @type {Protocol.Lexicon | null} */
  #rules = null;
  /** @type {Connection | RelayedConnection | null} */
  #connection = null;
  #isWriter = false;
  #accepted = false;
  /** The link was ready until the bridge fell silent, and will be as soon as it speaks. */
  #isStalled = false;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;

  get ready() {
    return this.status === "Ready";
  }

  /** Whether this is the one tab that the bridge has named to write to Foundry. */
  get writes() {
    return this.ready && this.#isWriter;
  }

  /**
   * The rules' words. A tab that has not reached the bridge has the copy that the writer left in the world.
   * @returns {Protocol.Lexicon | null}
   */
  get rules() {
    return this.#rules ?? lastRules();
  }

  /** @returns {WoundLedger.Seen} */
  get head() {
    return { campaign: this.campaign, version: this.version, checksum: this.checksum };
  }

  /**
   * @param {WoundLedger.Command} command
   * @returns {Promise<any>} Its result. The state has moved on by the time it arrives.
   * @throws {Refusal}
   */
  async send(command) {
    if (!this.ready || !this.#connection) throw Refusal.offline();
    return this.#connection.request({ by: game.user.name, ...command });
  }

  /**
   * @param {object} query
   * @returns {Promise<Protocol.Row[]>} One page, newest first.
   */
  async history(query) {
    return (await this.send({ ...query, type: "history" })).rows;
  }

  /**
   * Whether `combatants` tells the truth about a creature, be it only by leaving it out.
   * @param {string} id
   */
  knows(id) {
    return !this.#absent || id in this.combatants || this.#absent.has(id);
  }

  /**
   * Fetch those of these creatures that are out of play. Updates keep them current from then on.
   * @param {...string} ids
   * @throws {Refusal}
   */
  async follow(...ids) {
    const combatants = ids.filter((id) => !this.knows(id));
    if (!combatants.length) return;
    await this.send({ type: "follow", combatants });
    for (const id of combatants) this.#absent?.add(id);
  }

  /**
   * `follow` for a caller that cannot wait. The hook `woundLedger.status` fires if anyone arrives.
   * @param {string} id
   */
  followSoon(id) {
    if (!this.ready || this.knows(id) || this.#wanted.has(id)) return;
    if (this.#wanted.add(id).size > 1) return;
    queueMicrotask(() => {
      this.follow(...this.#wanted).catch(() => {});
      this.#wanted.clear();
    });
  }

  /** Start afresh with the pairing string as it now is. */
  connect() {
    if (!game.user.isGM) return;
    this.#hangUp();
    const text = pairingText();
    const pairing = (this.pairing = parsePairing(text));
    if (!pairing) {
      seekHost();
      return this.#report(text ? "BadPairing" : this.status === "HostAway" ? "HostAway" : "Unpaired");
    }
    if (this.ready || this.status === "Unpaired") this.#report("Connecting");
    try {
      this.#connection = new Connection(pairing.url, this.#events(pairing.token));
    } catch {
      this.#report("Insecure");
    }
  }

  /** @param {WoundLedger.Host} host A paired tab that offers to pass our requests on. */
  connectThrough(host) {
    if (this.pairing || this.#connection) return;
    this.#hangUp();
    this.#connection = new RelayedConnection(host, this.#events(""));
    this.#report("Connecting");
  }

  /**
   * Take a pairing string. One that replaces another must first be let in, so that a typo costs nothing.
   * @param {string} text
   * @returns {Promise<WoundLedger.Failure | null>} Why it was not taken.
   */
  async pair(text) {
    const failure = parsePairing(pairingText()) && (await tryPairing(text));
    if (failure) return failure;
    await keepKey("");
    if (text === game.settings.get(ID, "pairing")) this.connect();
    else await game.settings.set(ID, "pairing", text);
    return null;
  }

  /** Another GM may have tied the world to this ledger, or to another. */
  reconsider() {
    const left = (this.ready || this.#isStalled) && lastSeen()?.campaign !== this.campaign;
    if (left || DOUBTS.includes(this.status)) this.connect();
  }

  /** Make the world follow this ledger from here on, whatever it saw before. */
  accept() {
    this.#accepted = true;
    this.#report("Connecting");
    this.connect();
  }

  /**
   * @param {string} token
   * @returns {WoundLedger.ConnectionEvents}
   */
  #events(token) {
    return {
      opened: () => this.#greet(token),
      pushed: (frame) => this.#receive(frame),
      silent: () => this.#stall(),
      heard: () => this.#resume(),
      closed: () => this.#lost(),
    };
  }

  /** @param {string} token */
  async #greet(token) {
    const connection = /** @type {Connection} */ (this.#connection);
    const seen = this.#accepted ? null : lastSeen();
    const point = seen && { seen: { version: seen.version, checksum: seen.checksum } };
    try {
      /** @type {Protocol.Welcome} */
      const welcome = await connection.request({ ...hello(token), writes: true, ...point });
      const { campaign, version, checksum, release, players, state, writer } = welcome;
      Object.assign(this, { campaign, version, checksum, release, players, ...state });
      this.#absent = welcome.partial ? new Set(welcome.retired) : null;
      this.#isWriter = writer;
      for (const [name, title] of Object.entries(welcome.rule_sets)) ruleSets[name] ??= title;
      // The bridge tells what has changed since a point of its own history. Without one, anyone may have.
      if (welcome.partial && !(seen && welcome.continues)) {
        await connection.request({ type: "follow" });
        this.#absent = null;
      }

      const obstacle = this.#obstacle(welcome, seen);
      if (obstacle) return this.#report(obstacle);
      if (!welcome.ruleset) return await this.#start(connection);
      if (!seen) await markSeen(this.head);
      await this.#readRules(connection);
      this.#accepted = false;
      this.#retryMs = FIRST_RETRY_MS;
      this.#report("Ready");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (connection === this.#connection) this.#retry(statusOf(error), error.message);
    }
  }

  /**
   * @param {Protocol.Welcome} welcome
   * @param {WoundLedger.Seen | null} seen
   * @returns {WoundLedger.Status | null}
   */
  #obstacle({ campaign, ruleset, continues }, seen) {
    const wanted = system().ruleset;
    if (!ruleset) return seen ? "Empty" : wanted ? null : "NoRules";
    if (wanted && ruleset !== wanted) return "OtherRules";
    if (seen) return seen.campaign !== campaign ? "Different" : continues ? null : "Older";
    // A world that has seen no ledger has nothing to lose, unless the ledger already knows its actors.
    return !this.#accepted && Object.keys(this.combatants).some(isActorUuid) ? "Different" : null;
  }

  /** @param {Connection} connection */
  async #start(connection) {
    const { ruleset, options } = system();
    await connection.request({ type: "start", id: "start", ruleset, options });
    // The campaign's id comes with a greeting.
    this.connect();
  }

  /** @param {Connection | RelayedConnection | null} connection */
  async #readRules(connection) {
    this.#rules = (await connection?.request({ type: "rules" })) ?? this.#rules;
    if (this.ready) Hooks.callAll("woundLedger.status");
  }

  /** @param {Protocol.LeanUpdate | Protocol.WriterNamed} frame */
  #receive(frame) {
    if (frame.type === "writer") {
      this.#isWriter = frame.writer;
      Hooks.callAll("woundLedger.status");
    } else if (frame.type === "update") {
      const isChange = frame.version !== this.version;
      const update = this.#apply(frame);
      if (frame.rows.some(({ type }) => type === "tables")) this.#readRules(this.#connection).catch(() => {});
      if (this.ready && isChange) Hooks.callAll("woundLedger.update", update);
      else if (this.ready) Hooks.callAll("woundLedger.status");
    }
  }

  /**
   * @param {Protocol.LeanUpdate} frame
   * @returns {Protocol.Update} The same in the full form, which the hook promises to macros.
   */
  #apply(frame) {
    const { version, checksum, players } = frame;
    const combatants = patched(this.combatants, frame.combatants);
    const views = patched(this.players.combatants, players.combatants);
    const retired = frame.retired.filter((id) => id in this.combatants);
    const pending = spliced(this.pending, frame.pending);
    const offered = { ...this.players.choices, ...players.choices };
    const choices = Object.fromEntries(players.open.map((action) => [action, offered[action]]));

    Object.assign(this, { version, checksum, pending });
    Object.assign(this.combatants, combatants);
    Object.assign(this.players.combatants, views);
    this.players.choices = choices;
    for (const id of frame.retired) {
      delete this.combatants[id];
      this.#absent?.add(id);
    }
    return { ...frame, combatants, retired, pending, players: { combatants: views, choices } };
  }

  async #stall() {
    if (this.ready) {
      this.#isStalled = true;
      this.#report("NotRunning");
    } else if (this.status === "Connecting") {
      const cause = await diagnose();
      if (this.status === "Connecting") this.#report(cause);
    }
  }

  #resume() {
    if (!this.#isStalled) return;
    this.#isStalled = false;
    this.#report("Ready");
  }

  async #lost() {
    const connection = this.#connection;
    const cause = this.ready || this.#isStalled ? "NotRunning" : await diagnose();
    if (connection === this.#connection) this.#retry(cause);
  }

  /**
   * @param {WoundLedger.Status} status
   * @param {string} [reason]
   */
  #retry(status, reason) {
    this.#hangUp();
    this.#accepted = false;
    this.#timer = window.setTimeout(() => this.connect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    this.#report(status, reason);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#connection?.close();
    this.#connection = null;
    this.#isStalled = false;
  }

  /**
   * @param {WoundLedger.Status} status
   * @param {string} [reason]
   */
  #report(status, reason = "") {
    // Whatever keeps a guest from the bridge, the cure is not on this computer.
    if (!this.pairing && UNREACHED.includes(status)) status = "HostAway";
    if (status === this.status && reason === this.reason) return;
    Object.assign(this, { status, reason });
    Hooks.callAll("woundLedger.status");
  }
}

export const ledger = new Ledger();
