/** `game.settings`: world and user settings live on the server, client settings in this browser. */
import { Hooks } from "../common/hooks.mjs";
import { checkKeys, fail, refuse, strict } from "../common/strict.mjs";
import { deepClone } from "../common/utils.mjs";
import { on, request } from "./connection.mjs";

const SETTING_KEYS = "name hint scope config type default choices range onChange requiresReload".split(" ");
const MENU_KEYS = "name label hint icon type restricted".split(" ");

/** The server's values. A user setting's key ends in `@` and the user's id. */
export const stored = new Map();

function registered(id) {
  // Foundry throws here too, and a module may rely on that to probe for a setting.
  if (!settings.settings.has(id)) throw new Error(`"${id}" is not a registered game setting`);
  return settings.settings.get(id);
}

const storageKey = ({ id, scope }) => (scope === "user" ? `${id}@${game.user.id}` : id);

function read(setting) {
  const key = storageKey(setting);
  const json = setting.scope === "client" ? localStorage.getItem(key) : stored.get(key);
  if (json === null || json === undefined) return deepClone(setting.default);
  const value = JSON.parse(json);
  return [String, Number, Boolean].includes(setting.type) ? setting.type(value) : value;
}

on("setting", ({ key, json, user }) => {
  const hook = stored.has(key) ? "updateSetting" : "createSetting";
  stored.set(key, json);
  const setting = settings.settings.get(key.split("@")[0]);
  if (!setting || storageKey(setting) !== key) return;
  const value = read(setting);
  setting.onChange?.(value, {}, user);
  const changes = hook === "updateSetting" ? [{ value: json }] : [];
  Hooks.callAll(hook, strict("Setting", { key, value }), ...changes, {}, user);
});

export const settings = strict("game.settings", {
  settings: new Map(),
  menus: new Map(),

  register(namespace, key, config) {
    checkKeys("a setting", config, SETTING_KEYS);
    const { scope = "client" } = config;
    if (!["world", "user", "client"].includes(scope)) fail(`there is no setting scope "${scope}"`);
    const id = `${namespace}.${key}`;
    settings.settings.set(id, { ...config, id, namespace, key, scope });
  },

  registerMenu(namespace, key, config) {
    checkKeys("a settings menu", config, MENU_KEYS);
    if (!(config.type.prototype instanceof foundry.applications.api.ApplicationV2)) {
      refuse("a settings menu needs an application class");
    }
    settings.menus.set(`${namespace}.${key}`, { ...config, namespace, key });
  },

  get: (namespace, key) => read(registered(`${namespace}.${key}`)),

  async set(namespace, key, value) {
    const setting = registered(`${namespace}.${key}`);
    const json = JSON.stringify(value);
    if (setting.scope === "client") {
      const changed = localStorage.getItem(setting.id) !== json;
      localStorage.setItem(setting.id, json);
      if (changed) setting.onChange?.(read(setting), {});
    } else if (!game.ready) fail("a world setting cannot be set before the game is ready");
    else if (stored.get(storageKey(setting)) !== json) {
      await request({ kind: "setting", key: storageKey(setting), json });
    }
    return read(setting);
  },
});
