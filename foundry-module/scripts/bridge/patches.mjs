/** A lean update says only what changed. docs/protocol.md describes the form. */

/**
 * @template T
 * @param {T[]} list
 * @param {Protocol.ListPatch} patch
 * @returns {T[]}
 */
export function spliced(list, { splices }) {
  return splices.reduce(
    (items, { at, drop, add }) => items.toSpliced(at, drop, .../** @type {T[]} */ (add)),
    list,
  );
}

/**
 * The whole new state of those that changed. The old ones are left as they are: a macro may hold them.
 * @template {object} T
 * @param {Record<string, T>} held
 * @param {Record<string, Record<string, any>>} patches
 * @returns {Record<string, T>}
 */
export function patched(held, patches) {
  const whole = Object.entries(patches).map(([id, fields]) => {
    /** @type {Record<string, any>} */
    const state = { ...held[id] };
    for (const [name, value] of Object.entries(fields))
      state[name] = Array.isArray(state[name]) && value?.splices ? spliced(state[name], value) : value;
    return [id, state];
  });
  return Object.fromEntries(whole);
}
