/** The stored fields of each kind of document with their defaults, and the checks made on a write. */
import { generation, systemId } from "../common/setup.mjs";
import { checkKeys, checkShape, fail } from "../common/strict.mjs";
import { mergeObject } from "../common/utils.mjs";

const nulls = (keys) => Object.fromEntries(keys.split(" ").map((key) => [key, null]));

const EFFECT_BY_GENERATION = {
  13: {
    changes: [],
    system: {},
    duration: nulls("seconds rounds turns startTime startRound startTurn combat"),
  },
  14: {
    system: { changes: [] },
    duration: { value: null, units: "seconds", expiry: null, expired: false },
    start: null,
    showIcon: 1,
  },
};

const TOKEN = {
  name: "",
  actorLink: false,
  displayName: 0,
  disposition: -1,
  width: 1,
  height: 1,
  texture: { src: null, tint: "#ffffff" },
  ring: { enabled: false },
  flags: {},
};

const FLAT = { rotation: 0, scaleX: 1, scaleY: 1 };

const FIELDS = {
  ActiveEffect: {
    ...nulls("name img origin"),
    type: "base",
    description: "",
    disabled: false,
    statuses: [],
    tint: "#ffffff",
    transfer: true,
    sort: 0,
    ...EFFECT_BY_GENERATION[generation],
  },
  Actor: {
    ...nulls("name type folder"),
    img: "icons/svg/mystery-man.svg",
    system: {},
    prototypeToken: TOKEN,
    items: [],
    effects: [],
    ownership: { default: 0 },
  },
  ChatMessage: {
    ...nulls("author timestamp sound"),
    type: "base",
    style: 0,
    content: "",
    flavor: "",
    speaker: nulls("scene token actor alias"),
    whisper: [],
    blind: false,
    rolls: [],
  },
  Combat: { scene: null, active: false, round: 0, turn: null, combatants: [] },
  Combatant: { ...nulls("actorId tokenId sceneId initiative"), hidden: false, defeated: false },
  Item: { ...nulls("name type img"), system: {}, effects: [] },
  Level: { background: { src: null }, textures: { offsetX: 0, offsetY: 0, ...FLAT } },
  JournalEntry: { name: null, pages: [], ownership: { default: 0 } },
  Scene: {
    name: null,
    navName: "",
    active: false,
    navigation: true,
    width: 4000,
    height: 3000,
    padding: 0,
    grid: { type: 1, size: 100, distance: 1, units: "yd" },
    tokens: [],
    walls: [],
    ...(generation === 13 ? { background: { src: null, ...FLAT } } : { levels: [] }),
  },
  Token: { ...TOKEN, actorId: null, delta: {}, x: 0, y: 0, rotation: 0, hidden: false },
  User: { name: null, role: 1, character: null, color: "#8899aa" },
  Wall: { c: [0, 0, 0, 0], door: 0, sight: 20 },
};

/** Their keys are not fixed, or are the game system's. */
const OPEN_FIELDS = ["flags", "ownership", "delta"];
const CHANGE_TYPES = ["custom", "multiply", "add", "subtract", "downgrade", "upgrade", "override"];

export function defaults(documentName) {
  return {
    _id: null,
    flags: {},
    _stats: nulls("createdTime modifiedTime lastModifiedBy"),
    ...FIELDS[documentName],
  };
}

export function checkFlagScope(scope) {
  const known = ["core", "world", systemId].includes(scope) || game.modules.has(scope);
  if (!known) fail(`the flag scope "${scope}" is not valid or not active`);
}

function checkChange(change) {
  if (generation === 13) {
    checkKeys("a v13 effect change", change, ["key", "mode", "value", "priority"]);
    if (typeof change.value !== "string") fail("a v13 effect change holds its value as a string");
    if (!Number.isInteger(change.mode)) fail("a v13 effect change needs a numeric mode");
  } else {
    checkKeys("a v14 effect change", change, ["key", "type", "value", "phase", "priority"]);
    if (!CHANGE_TYPES.includes(change.type)) fail(`there is no change type "${change.type}"`);
    if (!["initial", "final", undefined].includes(change.phase)) fail(`there is no phase "${change.phase}"`);
  }
}

function checkEffect(data) {
  (data.changes ?? data.system?.changes ?? []).forEach(checkChange);
  if (generation === 14 && data.origin && !/^(Actor|Scene|Item)\.\w{16}/.test(data.origin)) {
    fail("a v14 effect's origin must be a document's uuid");
  }
}

/** The tree of names under a data model's field. */
function shapeOf({ fields, model }) {
  if (model) return { "*": shapeOf(model) };
  return fields && Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, shapeOf(field)]));
}

/** Checks what is about to be written: whole data or a change. */
export function checkWrite(documentClass, data) {
  const { documentName, systemFields } = documentClass;
  const open = Object.fromEntries(
    OPEN_FIELDS.filter((key) => key in defaults(documentName)).map((key) => [key, null]),
  );
  const models = Object.values(CONFIG[documentName].dataModels).map(({ schema }) => shapeOf(schema));
  const system = models.length ? models.reduce((all, shape) => mergeObject(all, shape)) : systemFields;
  const isSystems = system || ["Actor", "Item"].includes(documentName);
  checkShape(data, { ...defaults(documentName), ...open, ...(isSystems && { system }) }, documentName);
  for (const scope of Object.keys(data.flags ?? {})) checkFlagScope(scope.replace(/^-=/, ""));
  if (data._id && !/^[A-Za-z0-9]{16}$/.test(data._id)) fail(`"${data._id}" is not 16 letters and digits`);
  if (documentName === "ActiveEffect") checkEffect(data);
  for (const [name, field] of Object.entries(documentClass.embedded)) {
    for (const child of data[field] ?? []) checkWrite(CONFIG[name].documentClass, child);
  }
}
