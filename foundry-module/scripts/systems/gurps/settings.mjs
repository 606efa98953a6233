/**
 * One of the system's own settings.
 * @param {string} key
 * @returns {any} Undefined if this version of the system has no such setting.
 */
export function systemSetting(key) {
  const settings = /** @type {any} */ (game.settings);
  return settings.settings.has(`gurps.${key}`) ? settings.get("gurps", key) : undefined;
}
