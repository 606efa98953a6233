import { system } from "../base/adapter.mjs";
import { digest } from "../base/commands.mjs";
import { actorOf, nameOf } from "../base/creatures.mjs";
import { sentence, t, when, word } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { medicalRecord, notedRecord } from "../bridge/medical-records.mjs";
import { drawFigure, labelOf, viewOf } from "../bridge/views.mjs";
import { attempt, once, submit } from "../queue/record.mjs";
import { CorrectionWindow } from "./correction.mjs";
import { EditWindow } from "./edit.mjs";
import { inputOf } from "./fields.mjs";
import { FormWindow, windowTemplate } from "./form-window.mjs";
import { runs } from "./history-rows.mjs";
import { HitWindow } from "./hit.mjs";
import { LedgerWindow } from "./ledger.mjs";
import { StatsWindow } from "./stats.mjs";

/** @typedef {Protocol.Hurt | Protocol.SeenHurt} Hurt */

const MARKS = ["hurt", "severe", "lost"];

/** A creature's wounds, their causes and what they cost now. A player's tab holds only the players' view. */
export class BodyWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    window: { title: "WOUNDLEDGER.Wounds", icon: "fa-solid fa-person" },
    position: { width: 580 },
    actions: Object.fromEntries(
      ["hit", "stats", "history", "treat", "undo", "edit"].map((name) => [name, BodyWindow.#act]),
    ),
  };

  /** @override */
  static PARTS = { body: { template: windowTemplate("body"), scrollable: [".wound-body-text"] } };

  #actor;
  /** @type {Map<string, Protocol.Row>} */
  #causes = new Map();
  #drawn = "";

  /** @param {Actor} actor */
  constructor(actor) {
    super({ id: `wound-ledger-body-${digest(actor.uuid)}` });
    this.#actor = actor;
  }

  /** @override */
  opened() {
    const hooks = ["woundLedger.update", "woundLedger.status", "updateActor", "deleteActor", "deleteToken"];
    this.follow(hooks, () => {
      if (!actorOf(this.#actor.uuid)) this.close();
      // Drawing it for every blow at the table would reset the GM's choice of treatment.
      else this.#shows().then((shown) => void (shown !== this.#drawn && this.render()));
    });
  }

  async #shows() {
    const scars = await this.#scars();
    return JSON.stringify([ledger.ready, Boolean(ledger.rules), viewOf(this.#actor), scars]);
  }

  async #scars() {
    const actor = this.#actor;
    if (!ledger.ready) return actor.isOwner ? notedRecord(actor) : [];
    // If the link has gone, its status draws the window again.
    return actor.uuid in ledger.combatants ? medicalRecord(actor.uuid).catch(() => []) : [];
  }

  /** @override */
  async context() {
    this.#drawn = await this.#shows();
    const view = viewOf(this.#actor);
    const { marks = {}, hurts = [], summary = [], hp = null, max_hp: most = null } = view ?? {};
    this.#causes = ledger.ready ? await causesOf(hurts) : new Map();
    const known = view?.name ?? (this.#actor.isOwner ? nameOf(this.#actor) : t("Body.Unknown"));
    const marked = Object.entries(marks).map(
      ([region, mark]) => `${word(region)}: ${t(`Body.Mark.${mark}`)}`,
    );
    return {
      name: game.user.isGM ? labelOf(this.#actor) : known,
      figure: drawFigure(view?.figure, marks, { label: marked.join(", ") || t("Body.Unhurt") }),
      legend: MARKS.filter((mark) => Object.values(marks).includes(/** @type {any} */ (mark))).map(
        (mark) => ({
          mark,
          label: t(`Body.Mark.${mark}`),
        }),
      ),
      health: hp !== null && { hp, most: most ?? hp, text: t("Body.HitPoints", { hp, most: most ?? hp }) },
      vitality: view && view.vitality !== "up" && view.vitality && t(`Body.Vitality.${view.vitality}`),
      summary: summary.map(sentence),
      wounds: wounds(hurts, this.#causes),
      fights: byFight(await this.#scars()),
      treatments: treatments(hurts),
      // Where the sheet holds the hit points, healing goes through the game system.
      mayHeal: ledger.ready && hp !== null && hp !== most && !system().pools(this.#actor).hp,
      isGM: game.user.isGM,
      isPartial: game.user.isGM && !ledger.ready,
      hasHistory: ledger.ready && Boolean(view),
    };
  }

  /** @override */
  async confirm() {
    const hp = Number(inputOf(this.element, "healing").value);
    await this.#record({ type: "adjust", hp });
  }

  /**
   * @this {BodyWindow}
   * @param {Event} _event
   * @param {HTMLElement} button
   */
  static #act(_event, { dataset: { action, cause = "" } }) {
    const actor = this.#actor;
    const row = this.#causes.get(cause);
    if (action === "hit") new HitWindow({ type: "hit", target: actor.uuid }).show();
    if (action === "stats") new StatsWindow(actor).show();
    if (action === "history") LedgerWindow.open(actor.uuid);
    if (action === "undo") CorrectionWindow.ask({ type: "undo", action: cause });
    if (action === "edit" && row) EditWindow.open(row);
    if (action === "treat")
      this.#record({ type: "treat", ...JSON.parse(inputOf(this.element, "treatment").value) });
  }

  /** @param {WoundLedger.Command} command */
  #record(command) {
    const target = this.#actor.uuid;
    return once(`${command.type} ${target}`, () => submit({ ...command, target }));
  }
}

/**
 * One line for all that a blow did to one place.
 * @param {Hurt[]} hurts
 * @param {Map<string, Protocol.Row>} causes
 */
function wounds(hurts, causes) {
  const blows = Map.groupBy(
    hurts,
    (hurt) => `${hurt.location} ${"action" in hurt ? hurt.action : hurt.attacker}`,
  );
  return [...blows.values()].map((parts) => {
    const [first] = parts;
    const row = "action" in first ? causes.get(first.action) : undefined;
    const known = "action" in first || !first.attacker ? "" : t("Body.By", { name: first.attacker });
    const moment = row && (row.round ? t("History.Round", { round: row.round }) : when(row.at));
    return {
      place: word(first.location),
      cost: parts.map(({ cost }) => (typeof cost === "string" ? cost : cost.text)).join(", "),
      cause: row ? `#${row.number} ${row.headline} · ${moment}` : known,
      row,
    };
  });
}

/**
 * The medical record, with the latest fight first.
 * @param {Protocol.Scar[]} scars
 */
function byFight(scars) {
  const fights = runs(scars, "encounter").reverse();
  return fights.map((own) => ({
    name: own[0].encounter ?? t("History.Between"),
    scars: own.map(recordLine),
  }));
}

/** @param {Protocol.Scar} scar One without a location is a death. */
function recordLine({ location, what, attacker, round, now, ended }) {
  const unchanged = t(location ? "Body.Still" : "Body.StillDead");
  return {
    place: location ? word(location) : t(attacker ? "Body.Killed" : "Body.Died"),
    what: location && what,
    cause: [attacker && t("Body.By", { name: attacker }), round && t("Body.InRound", { round })]
      .filter(Boolean)
      .join(" "),
    ended,
    outcome: ended ? sentence(ended) : now === what ? unchanged : t("Body.Now", { cost: now ?? "" }),
  };
}

/** @param {Hurt[]} hurts */
async function causesOf(hurts) {
  const actions = new Set(hurts.flatMap((hurt) => ("action" in hurt ? hurt.action : [])));
  const pages = await attempt(Promise.all([...actions].map((action) => ledger.history({ action }))));
  return new Map((pages ?? []).flat().map((row) => [row.id, row]));
}

/**
 * What a `treat` could end: each hurt, or everything. The players' view offers none.
 * @param {Hurt[]} hurts
 */
function treatments(hurts) {
  const each = hurts.flatMap((hurt) => ("treat" in hurt && hurt.treat ? [hurt.treat] : []));
  const labels = new Map(
    each.map((what) => [JSON.stringify(what), Object.values(what).map(word).join(" · ")]),
  );
  if (labels.size > 1) labels.set("{}", t("Form.Everything"));
  return [...labels].map(([value, label]) => ({ value, label }));
}
