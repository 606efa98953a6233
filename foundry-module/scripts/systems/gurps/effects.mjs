/** A creature's conditions and limits, as Active Effects that the system applies. */

import { read } from "../../base/compat.mjs";
import { flagsOf } from "../../base/flags.mjs";
import { t, word } from "../../base/text.mjs";
import { missing } from "../missing-features.mjs";
import { systemSetting } from "./settings.mjs";

/** The system has no status for unconsciousness, and shows it with "disabled". */
const STATUS_OF_CONDITION = {
  stunned: "stun",
  unconscious: "disabled",
  prone: "prone",
  immobilized: "pinned",
};

/** One lost eye or ear is too little for the system's status, so the ledger's limits decide. */
const STATUS_OF_SENSE = /** @type {const} */ ({ blinded: "blind", deafened: "deaf" });

const MANEUVER = "system.conditions.maneuver";

export const SHOCKS = ["shock1", "shock2", "shock3", "shock4"];

/** The rolls that the system's own shock reaches, by their settings, with their default tags. */
const SHOCKED_ROLLS = {
  allDXRolls: "dx",
  allIQRolls: "iq",
  allAttackRolls: "hit",
  allSpellRolls: "spell",
  allSkillRolls: "skill",
};

export const STATUSES = [...Object.values({ ...STATUS_OF_CONDITION, ...STATUS_OF_SENSE }), "dead", ...SHOCKS];

/**
 * One effect for each status, and one for each other condition at each place, so that the GM can
 * treat just that by deleting it.
 * @param {Protocol.GurpsState} state
 * @param {Actor} actor
 * @returns {WoundLedger.Placement[]}
 */
export function effects({ conditions, limits }, actor) {
  const has = (/** @type {string} */ kind) => conditions.some((condition) => condition.kind === kind);
  const statuses = [
    ...Object.entries(STATUS_OF_CONDITION).filter(([kind]) => has(kind)),
    ...Object.entries(STATUS_OF_SENSE).filter(([, sense]) => limits[sense]),
  ];

  // A limit counts once, however many conditions cause it, so only the first of them carries it.
  const slowing = conditions.find(({ max_move }) => max_move === limits.max_move);
  const hindering = conditions.find(({ physical_skills }) => physical_skills === limits.physical_skills);
  const local = conditions.filter(({ kind }) => !(kind in STATUS_OF_CONDITION));
  const placements = local.map((condition) => {
    const { kind, location, max_move, physical_skills } = condition;
    const name = t("Gurps.Condition", { condition: word(kind), place: word(location).toLowerCase() });
    const changes =
      condition === hindering && physical_skills ? [skillModifier(physical_skills, word(kind))] : [];
    const limit = condition === slowing && max_move != null && { maxMove: max_move };
    const flight = condition.disables?.some((region) => region.endsWith("wing")) && {
      grounded: limits.grounded,
    };
    const treat = [{ condition: kind, location }];
    return { key: `${kind} ${location}`, name, changes, ...limit, ...flight, treat };
  });

  const distinct = placements.filter(
    ({ key }, index) => placements.findIndex((p) => p.key === key) === index,
  );
  const shock = limits.shock ? [shockEffect(actor, limits.shock)] : [];
  return [...statuses.map(([kind, status]) => statusEffect(actor, kind, status)), ...shock, ...distinct];
}

/**
 * The conditions that our effects stand for. Any tab can read these, with or without the bridge.
 * @param {Iterable<ActiveEffect>} placed
 * @returns {{condition: string, location?: string}[]}
 */
export function conditionsIn(placed) {
  return [...placed].flatMap((effect) => /** @type {any[]} */ (flagsOf(effect).placed?.treat ?? []));
}

/** @param {string} status */
export function isStatus(status) {
  return Boolean(CONFIG.statusEffects.find(({ id }) => id === status));
}

/**
 * @param {Actor} actor
 * @param {string} kind
 * @param {string} status
 * @returns {WoundLedger.Placement}
 */
function statusEffect(actor, kind, status) {
  const placement = { key: status, name: word(kind), treat: [{ condition: kind }] };
  // The system would add up the modifiers of two effects with one status.
  const isApplied = actor.appliedEffects.some(
    (effect) => effect.statuses.has(status) && !flagsOf(effect).placed,
  );
  if (isStatus(status)) return { ...placement, status, changes: isApplied ? [] : changesOfStatus(status) };
  missing("Status");
  return placement;
}

/**
 * The system's statuses stop at -4, and a low pain threshold doubles that, so the modifier is our own.
 * @param {Actor} actor
 * @param {number} penalty
 * @returns {WoundLedger.Placement}
 */
function shockEffect(actor, penalty) {
  const status = SHOCKS[Math.min(-penalty, SHOCKS.length) - 1];
  const isApplied = actor.appliedEffects.some(
    (effect) => SHOCKS.some((each) => effect.statuses.has(each)) && !flagsOf(effect).placed,
  );
  const tags = Object.entries(SHOCKED_ROLLS).map(([setting, usual]) => tagFor(setting, usual));
  const changes = isApplied ? [] : [modifier(penalty, word("shock"), tags)];
  const name = `${word("shock")} ${penalty}`;
  return { key: status, name, ...(isStatus(status) && { status }), changes, treat: [] };
}

/**
 * The system's stun also tries to change the maneuver, whenever the actor is prepared. That never works,
 * and warns of any actor that has no token in sight.
 * @param {string} status
 * @returns {WoundLedger.Change[]}
 */
function changesOfStatus(status) {
  /** @type {WoundLedger.Change[]} */
  const changes = read(CONFIG.statusEffects.find(({ id }) => id === status) ?? {}, "changes") ?? [];
  return changes.flatMap(({ key, type, value }) => (key === MANEUVER ? [] : { key, type, value }));
}

/**
 * No tag of the system means "physical skill". Attacks have one, and a GM can tag other skills.
 * @param {number} amount
 * @param {string} reason
 */
function skillModifier(amount, reason) {
  return modifier(amount, reason, [tagFor("allAttackRolls", "hit"), "physical"]);
}

/**
 * @param {number} amount
 * @param {string} reason
 * @param {string[]} tags
 * @returns {WoundLedger.Change}
 */
function modifier(amount, reason, tags) {
  const value = `${amount} ${reason} #${tags.join(" #")} @wound-ledger`;
  return { key: "system.conditions.self.modifiers", type: "add", value };
}

/**
 * @param {string} setting The system's name for a kind of roll.
 * @param {string} usual
 * @returns {string}
 */
function tagFor(setting, usual) {
  return (read(taggedModifiers(), setting) ?? usual).split(",")[0].trim();
}

/** @returns {{autoAdd?: boolean, allAttackRolls?: string}} */
export function taggedModifiers() {
  return systemSetting("use-tagged-modifiers") ?? {};
}
