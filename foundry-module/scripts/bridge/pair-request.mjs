import { ID } from "../base/flags.mjs";
import { Connection } from "./connection.mjs";
import { diagnose } from "./diagnosis.mjs";
import { introduction, keepKey, statusOf } from "./pairing.mjs";

const RETRY_MS = 2000;
const LONGEST_CAPTION = 100;

/** Asks the bridge on this computer for a key, and waits for the GM to allow that on the bridge's page. */
export class PairRequest {
  /** @type {WoundLedger.PairStage} */
  stage = "Looking";
  /** The bridge's page shows the same. */
  code = "";
  /** The bridge's own words, when it would not take the request. */
  reason = "";

  #url = new URL(`ws://127.0.0.1:${game.settings.get(ID, "port")}/`);
  /** @type {Connection | null} */
  #connection = null;
  #timer = 0;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#look();
  }

  /** The address of the bridge's page. */
  get page() {
    return `http://${this.#url.host}/`;
  }

  get isUnderWay() {
    return !["Allowed", "Denied", "Lapsed", "NoPage", "Refused", "Versions"].includes(this.stage);
  }

  withdraw() {
    clearTimeout(this.#timer);
    this.#connection?.close();
    this.#connection = null;
  }

  #look() {
    this.#connection = new Connection(this.#url, {
      opened: () => this.#ask(),
      pushed: ({ key }) => this.#answered(key),
      // The browser may be asking the GM for its permission, and holds the socket until then.
      silent: () => this.#explain(),
      closed: () => this.#closed(),
    });
  }

  async #ask() {
    const names = { world: caption(game.world.title), user: caption(game.user.name) };
    try {
      const result = await this.#connection?.request({ type: "pair", ...introduction(), ...names });
      this.code = result.code;
      this.#reach("Asking");
    } catch (/** @type {any} */ refusal) {
      if (refusal.code === "offline") return;
      this.reason = refusal.message;
      if (refusal.code === "hello_required") this.#end("NoPage");
      else this.#end(statusOf(refusal) === "Versions" ? "Versions" : "Refused");
    }
  }

  /** @param {string | null} key */
  async #answered(key) {
    this.withdraw();
    if (key) await keepKey(`${this.#url}#${key}`);
    this.#end(key ? "Allowed" : "Denied");
  }

  #closed() {
    if (this.code) return this.#end("Lapsed");
    this.#timer = window.setTimeout(() => this.#look(), RETRY_MS);
    return this.#explain();
  }

  async #explain() {
    const cause = await diagnose();
    if (!this.code && this.isUnderWay) this.#reach(cause);
  }

  /** @param {WoundLedger.PairStage} stage */
  #end(stage) {
    this.withdraw();
    this.code = "";
    this.#reach(stage);
  }

  /** @param {WoundLedger.PairStage} stage */
  #reach(stage) {
    if (stage === this.stage) return;
    this.stage = stage;
    this.#changed();
  }
}

/** @param {string} text */
function caption(text) {
  return [...text].slice(0, LONGEST_CAPTION).join("");
}
