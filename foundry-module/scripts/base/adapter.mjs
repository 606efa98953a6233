/** The adapter that reads and writes this world's game system. types/adapter.d.ts states its interface. */

/** @type {WoundLedger.Adapter} */
let adapter;
let isKnownSystem = false;

/**
 * The rule sets to choose from, each with its title or the key of one. The bridge adds its own.
 * @type {Record<string, string>}
 */
export const ruleSets = { "": "WOUNDLEDGER.Settings.Ruleset.None" };

export function ruleSetOptions() {
  const named = Object.entries(ruleSets).filter(([value]) => value);
  return named.map(([value, title]) => ({ value, label: game.i18n.localize(title) }));
}

/**
 * @param {Record<string, WoundLedger.Adapter>} adapters By the game system's id.
 * @param {(adapters: WoundLedger.Adapter[]) => WoundLedger.Adapter} otherSystem Makes one for any other.
 */
export function chooseAdapter(adapters, otherSystem) {
  isKnownSystem = game.system.id in adapters;
  adapter = adapters[game.system.id] ?? otherSystem(Object.values(adapters));
  for (const { ruleset } of Object.values(adapters))
    ruleSets[ruleset] = `WOUNDLEDGER.Settings.Ruleset.${ruleset}`;
}

export const system = () => adapter;
export const hasAdapter = () => isKnownSystem;

/**
 * Hit points, temporary hit points and surges, as far as this actor has them.
 * @param {Actor} actor
 * @param {object} [source] Read an update's changes instead of the sheet.
 * @returns {WoundLedger.Pools}
 */
export function readPools(actor, source = actor) {
  const values = Object.entries(system().pools(actor))
    .map(([pool, path]) => [pool, foundry.utils.getProperty(source, path)])
    .filter(([, value]) => value !== undefined);
  return Object.fromEntries(values.map(([pool, value]) => [pool, Math.trunc(Number(value)) || 0]));
}
