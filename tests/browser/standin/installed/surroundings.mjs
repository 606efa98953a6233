/**
 * What the real game systems touch of Foundry and the module does not: sheets, rulers, regions and
 * the like. They need only exist. None of it is there in a world that runs an imitation.
 */
/* global Handlebars */
import { ApplicationV2 } from "../applications/application.mjs";
import { DialogV2 } from "../applications/dialog.mjs";
import { loadTemplates, renderTemplate } from "../applications/handlebars.mjs";
import { Application, FormApplication } from "../applications/legacy.mjs";
import { Token } from "../canvas/token.mjs";
import { MODIFIER_KEYS } from "../client/keyboard.mjs";
import { Collection } from "../common/collection.mjs";
import { html } from "../common/html.mjs";
import { generation } from "../common/setup.mjs";
import { setProperty } from "../common/utils.mjs";
import * as fields from "../data/fields.mjs";
import { ActiveEffectTypeDataModel, DataModel, TypeDataModel } from "../data/model.mjs";

const nothing = () => {};

const WINDOWS = `applications.api.DocumentSheet applications.api.DocumentSheetV2 applications.hud.TokenHUD
  applications.sheets.ActiveEffectConfig applications.sheets.ActorSheetV2 applications.sheets.ItemSheetV2
  applications.sheets.PrototypeTokenConfig applications.sheets.RegionBehaviorConfig
  applications.sheets.TokenConfig applications.sheets.journal.JournalEntryPagePDFSheet
  applications.sidebar.tabs.ItemDirectory`;

const CLASSES = `canvas.interaction.Ruler canvas.layers.TemplateLayer canvas.placeables.MeasuredTemplate
  canvas.placeables.tokens.TokenRuler data.TerrainData
  data.regionBehaviors.RegionBehaviorType documents.collections.Actors documents.collections.Items
  applications.apps.DocumentSheetConfig`;

class Blank {
  static registerSheet = nothing;
  static unregisterSheet = nothing;
}

class DocumentSheet extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form", editPermission: "OWNER" };

  constructor(options) {
    super(options);
    this.document = options?.document;
  }
}

const subclasses = (paths, Base) => paths.split(/\s+/).map((path) => [path, class extends Base {}]);

const FOOTER = `<footer class="form-footer">{{#each buttons}}
  <button type="{{type}}" name="{{name}}" {{#if action}}data-action="{{action}}"{{/if}}>{{localize label}}</button>
{{/each}}</footer>`;

const MODES = generation === 13 ? "publicroll gmroll blindroll selfroll" : "public gm blind self";
const MOVEMENT = "walk fly swim burrow crawl climb jump blink displace";
const keyed = (keys, make) => Object.fromEntries(keys.split(" ").map((key) => [key, make(key)]));

function assign(holder, members) {
  for (const [path, member] of members) setProperty(holder, path, member);
}

export function extendFoundry() {
  const sheets = {
    ActorSheet: class extends FormApplication {},
    ItemSheet: class extends FormApplication {},
  };
  assign(foundry, [
    ...subclasses(WINDOWS, DocumentSheet),
    ...subclasses(CLASSES, Blank),
    ...Object.entries({
      abstract: { DataModel, TypeDataModel },
      "applications.api.Dialog": DialogV2,
      "applications.ux.TextEditor.implementation": { enrichHTML: async (text) => text },
      appv1: { api: { Application, FormApplication }, sheets },
      "data.ActiveEffectTypeDataModel": ActiveEffectTypeDataModel,
      "data.fields": fields,
    }),
  ]);

  Object.assign(CONST, {
    REGION_EVENTS: keyed("BEHAVIOR_VIEWED TOKEN_ENTER TOKEN_EXIT", String),
    TEXT_ANCHOR_POINTS: { TOP: 2 },
  });
  if (generation === 14) ChatMessage.applyRollMode = ChatMessage.applyMode;
  if (generation === 14) CONFIG.ActiveEffect.documentClass.registry = { refresh: nothing };
  canvas.interface.createScrollingText = nothing;

  const modes = keyed(MODES, (label) => ({ label }));
  assign(
    CONFIG,
    Object.entries({
      "ActiveEffect.expiryEvents": {},
      "Actor.sheetClasses.character": {},
      "Canvas.layers.templates": {},
      "ChatMessage.modes": modes,
      "Combat.initiative": {},
      "Dice.rollModes": modes,
      MeasuredTemplate: {},
      RegionBehavior: { dataModels: {}, typeLabels: {}, typeIcons: {} },
      "TextEditor.enrichers": [],
      "Token.movement.actions": keyed(MOVEMENT, () => ({})),
      ui: {},
    }),
  );

  Object.assign(globalThis, sheets, {
    ActiveEffectConfig: DocumentSheet,
    Application,
    Collection,
    FormApplication,
    DocumentSheet: FormApplication,
    JournalEntryPage: Blank,
    JournalPDFPageSheet: Blank,
    KeyboardManager: { MODIFIER_KEYS },
    RegionBehavior: Blank,
    Ruler: Blank,
    Sidebar: Blank,
    Token,
    getDocumentClass: (name) => CONFIG[name].documentClass,
    loadTemplates,
    renderTemplate,
    ...(generation === 14 && { _loc: (key, data) => game.i18n[data ? "format" : "localize"](key, data) }),
  });

  document.body.append(
    html`<footer style="position: fixed; bottom: 0; left: 30%"><div id="hotbar"></div></footer>`,
  );
  Handlebars.registerPartial("templates/generic/form-footer.hbs", Handlebars.compile(FOOTER));
  Handlebars.registerPartial(Roll.TOOLTIP_TEMPLATE, Handlebars.compile(""));
}
