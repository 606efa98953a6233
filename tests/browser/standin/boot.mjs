/** Starts a tab as Foundry does: packages, `init`, the world, `setup`, the interface, the canvas, `ready`. */
/* global standin */
import "./common/primitives.mjs";
import "./globals.mjs";
import { paint } from "./canvas/canvas.mjs";
import { activity, activityAtRest, hasCrashed } from "./client/activity.mjs";
import { connect, halt, hold, lag, ping, release } from "./client/connection.mjs";
import { createGame } from "./client/game.mjs";
import { listenToKeys } from "./client/keyboard.mjs";
import { fetchJson, loadPackage } from "./client/packages.mjs";
import { stored } from "./client/settings.mjs";
import { isInstalled, removedUnder, systemId, theme } from "./common/setup.mjs";
import { rigged } from "./dice/terms.mjs";
import { WORLD_COLLECTIONS } from "./documents/database.mjs";
import { notified } from "./ui/notifications.mjs";

const SYSTEMS = { dnd4e: "dnd4e/index.mjs", gurps: "gurps/index.mjs", other: "other.mjs" };

async function loadSystem() {
  if (isInstalled) return (await import("./installed/load.mjs")).loadInstalledSystem(systemId);
  return (await import(`./systems/${SYSTEMS[systemId]}`)).system;
}

/** Takes away what the test says that this version lacks. */
function removeMembers() {
  const owners = { Actor: CONFIG.Actor.documentClass.prototype, Item: CONFIG.Item.documentClass.prototype };
  for (const [name, owner] of Object.entries({ ...owners, GURPS: globalThis.GURPS })) {
    for (const member of removedUnder(`${name}.`)) delete owner[member];
  }
  for (const id of removedUnder("setting:")) game.settings.settings.delete(id);
  for (const id of removedUnder("status:")) {
    CONFIG.statusEffects.splice(
      CONFIG.statusEffects.findIndex((status) => status.id === id),
      1,
    );
    delete CONFIG.statusEffects[id];
  }
}

function loadWorld({ documents, connected }) {
  for (const [type, collection] of Object.entries(WORLD_COLLECTIONS)) {
    for (const source of documents[type])
      game[collection].set(source._id, new CONFIG[type].documentClass(source));
  }
  for (const id of connected) game.users.get(id).active = true;
}

async function boot() {
  document.body.classList.add(`theme-${theme}`, `system-${systemId}`);
  const [world, system] = await Promise.all([connect(), loadSystem()]);
  const manifests = await Promise.all(world.modules.map((id) => fetchJson(`modules/${id}/module.json`)));
  for (const [key, json] of Object.entries(world.settings)) stored.set(key, json);
  globalThis.game = createGame(system, manifests);
  await system.load?.();
  await Promise.all(manifests.map((manifest) => loadPackage(`modules/${manifest.id}`, manifest)));
  standin.play = system.play;
  system.init();
  removeMembers();
  Hooks.callAll("init");
  Hooks.callAll("i18nInit");
  listenToKeys();
  loadWorld(world);
  Hooks.callAll("setup");
  Hooks.on("userConnected", ui.players.render);
  for (const part of [ui.chat, ui.controls, ui.players]) await part.render();
  await canvas.draw(game.scenes.active ?? null);
  ui.combat.render();
  game.ready = true;
  system.ready();
  Hooks.callAll("ready");
  release();
}

/** The harness's handles. Nothing in Foundry corresponds to these. */
globalThis.standin = {
  activity,
  activityAtRest,
  halt,
  hasCrashed,
  hold,
  lag,
  notified,
  paint,
  ping,
  release,
  rigged,
  clipboard: null,
};
standin.booted = boot();
