/** What the harness asked this tab to be. */

const query = new URLSearchParams(location.search);

export const generation = Number(query.get("generation"));
export const systemId = query.get("system");
export const userId = query.get("user");
export const theme = query.get("theme");

/** Whether the game system is the real one, from the harness's folder of systems. */
export const isInstalled = query.has("installed");

export const serverUrl = query.get("server");

/** Hooks, methods, fields and behaviours that this version of Foundry or of the system lacks. */
export const removed = new Set(query.getAll("without"));

/** The removed names that start with `prefix`, less that prefix. */
export function removedUnder(prefix) {
  return [...removed].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}
