/** The `game` global. */
/* global standin */
import { Collection } from "../common/collection.mjs";
import { Hooks } from "../common/hooks.mjs";
import { generation, userId } from "../common/setup.mjs";
import { strict } from "../common/strict.mjs";
import { tooltip } from "../ui/tooltip.mjs";
import { on } from "./connection.mjs";
import { i18n } from "./i18n.mjs";
import { keybindings, keyboard } from "./keyboard.mjs";
import { settings } from "./settings.mjs";
import { socket } from "./socket.mjs";

const BUILD = { 13: 351, 14: 367 }[generation];

class Users extends Collection {
  /** One connected GM, a full one before an assistant. */
  get activeGM() {
    const connected = this.filter((user) => user.active && user.isGM);
    return connected.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }
}

class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get viewed() {
    return canvas.scene ?? undefined;
  }

  get current() {
    return this.viewed ?? this.active;
  }
}

class Combats extends Collection {
  get active() {
    return this.find((combat) => combat.isActive);
  }
}

const time = strict("game.time", {
  worldTime: 0,
  get serverTime() {
    return Date.now();
  },
  advance: (seconds) => settings.set("core", "time", time.worldTime + seconds),
});

function registerCoreSettings() {
  const [modeKey, publicMode] = generation === 13 ? ["rollMode", "publicroll"] : ["messageMode", "public"];
  settings.register("core", modeKey, { scope: "client", type: String, default: publicMode });
  settings.register("core", "uiConfig", { scope: "client", type: Object, default: {} });
  settings.register("core", "time", {
    scope: "world",
    type: Number,
    default: 0,
    onChange(worldTime, options, user) {
      const elapsed = worldTime - time.worldTime;
      time.worldTime = worldTime;
      Hooks.callAll("updateWorldTime", worldTime, elapsed, options, user);
    },
  });
  time.worldTime = settings.get("core", "time");
}

on("presence", ({ user: id, connected }) => {
  const user = game.users.get(id);
  user.active = connected;
  Hooks.callAll("userConnected", user, connected);
});

export function createGame(system, manifests) {
  registerCoreSettings();
  const modules = manifests.map((manifest) => [manifest.id, { ...manifest, active: true }]);
  const game = {
    ready: false,
    version: `${generation}.${BUILD}`,
    release: strict("game.release", { generation, build: BUILD, version: `${generation}.${BUILD}` }),
    world: strict("game.world", { id: "standin", title: "Stand-in World", flags: {} }),
    system: strict("game.system", {
      id: system.id,
      title: system.title,
      version: system.version,
      flags: system.flags,
      grid: system.grid,
    }),
    documentTypes: strict("game.documentTypes", { Actor: ["base", ...system.actorTypes] }),
    modules: new Collection(modules),
    users: new Users(),
    actors: new Collection(),
    items: new Collection(),
    packs: new Collection(),
    scenes: new Scenes(),
    messages: new Collection(),
    journal: new Collection(),
    combats: new Combats(),
    clipboard: strict("game.clipboard", { copyPlainText: async (text) => void (standin.clipboard = text) }),
    userId,
    get user() {
      return this.users.get(userId);
    },
    get combat() {
      return this.combats.active ?? null;
    },
    canvas,
    i18n,
    keybindings,
    keyboard,
    settings,
    socket,
    time,
    tooltip,
  };
  return strict("game", game, ["dice3d"]);
}
