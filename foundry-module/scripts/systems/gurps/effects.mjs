/** A creature's conditions and limits, as Active Effects that the system applies. */

import { flagsOf, t } from "../../common.mjs";
import { word } from "../../windows/words.mjs";
import { missing } from "../notices.mjs";
import { read } from "./sheet.mjs";
import { systemSetting } from "./settings.mjs";

/** The system has no status for unconsciousness, and shows it with "disabled". */
const STATUS_OF_CONDITION = {
  stunned: "stun",
  unconscious: "disabled",
  prone: "prone",
  immobilized: "pinned",
  decapitated: "dead",
};

/** One lost eye or ear is too little for the system's status, so the ledger's limits decide. */
const STATUS_OF_SENSE = /** @type {const} */ ({ blinded: "blind", deafened: "deaf" });

export const STATUSES = Object.values({ ...STATUS_OF_CONDITION, ...STATUS_OF_SENSE });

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
    const changes = [
      ...(condition === slowing && max_move != null ? moveLimit(actor, max_move) : []),
      ...(condition === hindering && physical_skills ? [skillModifier(physical_skills, word(kind))] : []),
    ];
    return { key: `${kind} ${location}`, name, changes, treat: [{ condition: kind, location }] };
  });

  const distinct = placements.filter(
    ({ key }, index) => placements.findIndex((p) => p.key === key) === index,
  );
  return [...statuses.map(([kind, status]) => statusEffect(actor, kind, status)), ...distinct];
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
  if (isStatus(status)) return { ...placement, status, ...(isApplied && { changes: [] }) };
  missing("Status");
  return placement;
}

/**
 * The system works out Move from a mode's basic rate, or from the first level of encumbrance on a
 * sheet without modes. It overwrites a change to Move itself.
 * @param {Actor} actor
 * @param {number} limit
 * @returns {WoundLedger.Change[]}
 */
function moveLimit(actor, limit) {
  const modes = Object.entries(read(actor._source, "system.move") ?? {});
  const onFoot = modes.filter(([, { mode }]) => /ground/i.test(mode));
  const limited = onFoot.length ? onFoot : modes.filter(([, mode]) => mode.default);
  const keys = modes.length
    ? limited.map(([key]) => `system.move.${key}.basic`)
    : ["system.encumbrance.00000.move"];

  return keys.flatMap((key) => {
    const rate = read(actor._source, key);
    // Foundry cannot downgrade a number that is stored as text.
    if (typeof rate === "number") return { key, type: "downgrade", value: limit };
    return Number(rate) > limit ? { key, type: "override", value: limit } : [];
  });
}

/**
 * No tag of the system means "physical skill". Attacks have one, and a GM can tag other skills.
 * @param {number} amount
 * @param {string} reason
 * @returns {WoundLedger.Change}
 */
function skillModifier(amount, reason) {
  const [attacks] = (taggedModifiers().allAttackRolls ?? "hit").split(",");
  const value = `${amount} ${reason} #${attacks.trim()} #physical @wound-ledger`;
  return { key: "system.conditions.self.modifiers", type: "add", value };
}

/** @returns {{autoAdd?: boolean, allAttackRolls?: string}} */
export function taggedModifiers() {
  return systemSetting("use-tagged-modifiers") ?? {};
}
