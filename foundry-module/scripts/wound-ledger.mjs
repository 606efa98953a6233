import { api } from "./api.mjs";
import { keepEffectsOn } from "./apply/effects.mjs";
import { startWriter } from "./apply/writer.mjs";
import { noteRolledInitiative } from "./apply/initiative.mjs";
import { watchAttacks } from "./capture/attacks.mjs";
import { watchDeletions } from "./capture/deletions.mjs";
import { watchMoments } from "./capture/moments.mjs";
import { watchQueue } from "./capture/queue.mjs";
import { releaseCallersInOutages } from "./capture/record.mjs";
import { watchSheets } from "./capture/sheets.mjs";
import { watchTracker } from "./capture/tracker.mjs";
import { ID, template } from "./common.mjs";
import { registerLabels } from "./figure/label.mjs";
import { registerFigures } from "./figure/token.mjs";
import { ledger } from "./link/ledger.mjs";
import { registerSelfTest } from "./self-test/window.mjs";
import { registerSettings } from "./settings.mjs";
import { system } from "./systems/index.mjs";
import { registerChat } from "./table/chat.mjs";
import { swallowRepeats } from "./table/gestures.mjs";
import { registerHud } from "./table/hud.mjs";
import { registerLight } from "./table/light.mjs";
import { startPrompt } from "./table/prompt.mjs";
import { registerWindows } from "./windows/index.mjs";

// Foundry draws the canvas, the chat and the player list before `ready`.
Hooks.once("init", () => {
  foundry.applications.handlebars.loadTemplates([template("choice")]);
  registerSettings();
  swallowRepeats();
  registerFigures();
  registerLabels();
  registerHud();
  registerChat();
  registerLight();
  registerWindows();
  registerSelfTest();
  system().init?.();
  game.modules.get(ID).api = api;
});

Hooks.once("ready", () => {
  system().install?.();
  watchQueue();
  watchAttacks();
  watchSheets();
  watchTracker();
  noteRolledInitiative();
  keepEffectsOn();
  startPrompt();
  if (!game.user.isGM) return;
  releaseCallersInOutages();
  watchMoments();
  watchDeletions();
  startWriter();
  ledger.connect();
});
