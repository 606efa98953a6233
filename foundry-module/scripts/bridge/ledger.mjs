import { ruleSets, system } from "../base/adapter.mjs";
import { isActorUuid } from "../base/creatures.mjs";
import { ID } from "../base/flags.mjs";
import { Connection, Refusal } from "./connection.mjs";
import { diagnose } from "./diagnosis.mjs";
import { lastRules, lastSeen, markSeen } from "./last-seen.mjs";
import { hello, parsePairing, statusOf, tryPairing } from "./pairing.mjs";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;

/** @type {WoundLedger.Status[]} The ledger answers, but it is not the one that this world last saw. */
export const DOUBTS = ["Empty", "Different", "Older"];

/** This GM tab's link to the bridge, and its copy of the state. Players' tabs never connect. */
class Ledger {
  /** @type {WoundLedger.Status} */
  status = "Unpaired";
  /** The bridge's own words, when it refused us. */
  reason = "";
  campaign = "";
  version = 0;
  checksum = "";
  /** @type {Record<string, WoundLedger.State>} */
  combatants = {};
  /** @type {Protocol.PlayersView} */
  players = { combatants: {}, choices: {} };
  /** @type {Protocol.Pending[]} */
  pending = [];

  /** @type {Protocol.Lexicon | null} */
  #rules = null;
  /** @type {Connection | null} */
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

  /** Start afresh with the pairing string as it now is. */
  connect() {
    if (!game.user.isGM) return;
    this.#hangUp();
    const text = game.settings.get(ID, "pairing").trim();
    const pairing = parsePairing(text);
    if (!pairing) return this.#report(text ? "BadPairing" : "Unpaired");
    if (this.ready || this.status === "Unpaired") this.#report("Connecting");
    try {
      this.#connection = new Connection(pairing.url, {
        opened: () => this.#greet(pairing.token),
        pushed: (frame) => this.#receive(frame),
        silent: () => this.#stall(),
        heard: () => this.#resume(),
        closed: () => this.#lost(),
      });
    } catch {
      this.#report("Insecure");
    }
  }

  /**
   * Take a pairing string. One that replaces another must first be let in, so that a typo costs nothing.
   * @param {string} text
   * @returns {Promise<WoundLedger.Failure | null>} Why it was not taken.
   */
  async pair(text) {
    const failure = parsePairing(game.settings.get(ID, "pairing")) && (await tryPairing(text));
    if (failure) return failure;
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

  /** @param {string} token */
  async #greet(token) {
    const connection = /** @type {Connection} */ (this.#connection);
    const seen = this.#accepted ? null : lastSeen();
    const point = seen && { seen: { version: seen.version, checksum: seen.checksum } };
    try {
      /** @type {Protocol.Welcome} */
      const welcome = await connection.request({ ...hello(token), writes: true, ...point });
      const { campaign, version, checksum, players, state, writer } = welcome;
      Object.assign(this, { campaign, version, checksum, players, ...state });
      this.#isWriter = writer;
      for (const [name, title] of Object.entries(welcome.rule_sets)) ruleSets[name] ??= title;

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
  #obstacle({ campaign, ruleset, continues, state }, seen) {
    const wanted = system().ruleset;
    if (!ruleset) return seen ? "Empty" : wanted ? null : "NoRules";
    if (wanted && ruleset !== wanted) return "OtherRules";
    if (seen) return seen.campaign !== campaign ? "Different" : continues ? null : "Older";
    // A world that has seen no ledger has nothing to lose, unless the ledger already knows its actors.
    return !this.#accepted && Object.keys(state.combatants).some(isActorUuid) ? "Different" : null;
  }

  /** @param {Connection} connection */
  async #start(connection) {
    const { ruleset, options } = system();
    await connection.request({ type: "start", id: "start", ruleset, options });
    // The campaign's id comes with a greeting.
    this.connect();
  }

  /** @param {Connection | null} connection */
  async #readRules(connection) {
    this.#rules = (await connection?.request({ type: "rules" })) ?? this.#rules;
    if (this.ready) Hooks.callAll("woundLedger.status");
  }

  /** @param {Protocol.Update | Protocol.WriterNamed} frame */
  #receive(frame) {
    if (frame.type === "writer") {
      this.#isWriter = frame.writer;
      Hooks.callAll("woundLedger.status");
    } else if (frame.type === "update") {
      Object.assign(this, { version: frame.version, checksum: frame.checksum, pending: frame.pending });
      Object.assign(this.combatants, frame.combatants);
      Object.assign(this.players.combatants, frame.players.combatants);
      this.players.choices = frame.players.choices;
      for (const id of frame.retired) delete this.combatants[id];
      if (frame.rows.some(({ type }) => type === "tables")) this.#readRules(this.#connection).catch(() => {});
      if (this.ready) Hooks.callAll("woundLedger.update", frame);
    }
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
    if (status === this.status && reason === this.reason) return;
    Object.assign(this, { status, reason });
    Hooks.callAll("woundLedger.status");
  }
}

export const ledger = new Ledger();
