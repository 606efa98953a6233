/** The globals that Foundry gives a module, less those that it has deprecated. */
import { ApplicationV2, instances } from "./applications/application.mjs";
import { DialogV2 } from "./applications/dialog.mjs";
import { FormDataExtended } from "./applications/form-data.mjs";
import {
  HandlebarsApplicationMixin,
  getTemplate,
  loadTemplates,
  renderTemplate,
} from "./applications/handlebars.mjs";
import { canvas } from "./canvas/canvas.mjs";
import { Token } from "./canvas/token.mjs";
import { createConfig } from "./client/config.mjs";
import { MODIFIER_KEYS } from "./client/keyboard.mjs";
import { Collection } from "./common/collection.mjs";
import { CONST } from "./common/constants.mjs";
import { Hooks } from "./common/hooks.mjs";
import { generation } from "./common/setup.mjs";
import { strict } from "./common/strict.mjs";
import * as utils from "./common/utils.mjs";
import { Roll } from "./dice/roll.mjs";
import { Die, NumericTerm, OperatorTerm, ParentheticalTerm, RollTerm } from "./dice/terms.mjs";
import { ActiveEffect } from "./documents/active-effect.mjs";
import { Actor, Item } from "./documents/actor.mjs";
import { ChatMessage } from "./documents/chat-message.mjs";
import { Combat, Combatant } from "./documents/combat.mjs";
import { DELETION, Replacement, fromUuidSync } from "./documents/database.mjs";
import { JournalEntry } from "./documents/journal-entry.mjs";
import { Level, Scene, TokenDocument, WallDocument } from "./documents/scene.mjs";
import { User } from "./documents/user.mjs";
import { chat } from "./ui/chat-log.mjs";
import { combatTracker } from "./ui/combat-tracker.mjs";
import { notifications } from "./ui/notifications.mjs";
import { players } from "./ui/players.mjs";
import { sceneControls } from "./ui/scene-controls.mjs";
import { SettingsConfig } from "./ui/settings-config.mjs";

/** Makes a tree of plain objects strict at every level. */
function namespace(path, members) {
  for (const [name, member] of Object.entries(members)) {
    if (Object.getPrototypeOf(member) === Object.prototype) namespace(`${path}.${name}`, member);
  }
  return strict(path, members);
}

const documents = { ActiveEffect, Actor, ChatMessage, Combat, Combatant, Item, JournalEntry, Scene, User };
const fromUuid = async (uuid) => fromUuidSync(uuid);

const foundry = namespace("foundry", {
  CONST,
  applications: {
    api: { ApplicationV2, DialogV2, HandlebarsApplicationMixin },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    instances,
    settings: { SettingsConfig },
    ux: { FormDataExtended },
  },
  canvas: {
    containers: { PreciseText: PIXI.Text },
    loadTexture: (path) => PIXI.Texture.fromURL(path),
    placeables: { Token },
  },
  dice: { Roll, terms: { DiceTerm: Die, Die, NumericTerm, OperatorTerm, ParentheticalTerm, RollTerm } },
  documents: { ...documents, TokenDocument },
  helpers: { Hooks, interaction: { KeyboardManager: { MODIFIER_KEYS } } },
  utils: { ...utils, Collection, fromUuid, fromUuidSync },
});

Object.assign(globalThis, documents, {
  CONFIG: createConfig({ ...documents, Level, Token: TokenDocument, Wall: WallDocument }),
  CONST,
  Hooks,
  Roll,
  TokenDocument,
  canvas,
  foundry,
  fromUuid,
  fromUuidSync,
  ui: strict("ui", { chat, combat: combatTracker, controls: sceneControls, notifications, players }),
  ...(generation === 14 && { _del: DELETION, _replace: (value) => new Replacement(value) }),
});
CONFIG.Token.objectClass = Token;
