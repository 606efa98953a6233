/**
 * Writes to documents. The `pre` hooks run on the tab that asks; the server applies the write and tells
 * every tab, which then runs the other hooks.
 */
import { on, request } from "../client/connection.mjs";
import { Hooks } from "../common/hooks.mjs";
import { generation, removed } from "../common/setup.mjs";
import { isCalledBySystem, refuse } from "../common/strict.mjs";
import { deepClone, diffObject, expandObject, isEmpty, randomID } from "../common/utils.mjs";
import { checkWrite } from "./schemas.mjs";

export const WORLD_COLLECTIONS = {
  User: "users",
  Actor: "actors",
  Scene: "scenes",
  Combat: "combats",
  ChatMessage: "messages",
  JournalEntry: "journal",
};

/** v14's `_del`. */
export const DELETION = Object.freeze(new (class ForcedDeletion {})());

/** What v14's `_replace` makes: a value that is not merged with the old one. */
export class Replacement {
  constructor(value) {
    this.value = value;
  }
}

/** The stand-in's own interface listens here, since a test may have removed any hook. */
export const written = new EventTarget();

/** Expands a change, and spells its deletions and replacements as v13 does whichever way this generation takes them. */
export function normalize(changes) {
  const respell = (value) => {
    if (value?.constructor !== Object) return value instanceof Set ? [...value] : value;
    const entries = Object.entries(value).map(([key, inner]) => {
      if (generation === 14 && key.startsWith("-=")) refuse(`v14 deletes with _del, not "${key}"`);
      if (inner instanceof Replacement) return [`==${key}`, inner.value];
      return inner === DELETION ? [`-=${key}`, null] : [key, respell(inner)];
    });
    return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
  };
  return respell(expandObject(changes));
}

function find(type, parent, id) {
  if (!parent) return game[WORLD_COLLECTIONS[type]].get(id);
  return type === "Actor" ? parent.actor : parent.getEmbeddedDocument(type, id);
}

function existing(type, parent, id) {
  const document = find(type, parent, id);
  if (!document) throw new Error(`${type} "${id}" does not exist!`);
  return document;
}

async function submit(action, documentClass, items, { parent, ...options }) {
  if (!items.length) return [];
  const type = documentClass.documentName;
  return request({ kind: "write", action, type, parent: parent?.uuid ?? null, items, options });
}

/** A real game system passes the module's writes on, so those are known by their option. */
function checkerFor(documentClass, options) {
  const isExcused = isCalledBySystem() && !("woundLedger" in options);
  return (data) => isExcused || checkWrite(documentClass, data);
}

export async function createDocuments(documentClass, sources, operation) {
  const { parent = null, keepId = false } = operation;
  const options = { ...operation };
  const check = checkerFor(documentClass, options);
  const items = [];
  for (const given of sources) {
    const data = documentClass.migrateData(normalize("toObject" in given ? given.toObject() : given));
    check(data);
    // Whether `_preCreate` sees what a constructor adds to its data is not known for sure.
    const own = removed.has("Document.copiesData") ? data : deepClone(data);
    own._id = keepId ? (data._id ?? null) : null;
    const document = new documentClass(own, { parent });
    if ((await document._preCreate(data, options, game.user)) === false) continue;
    if (!Hooks.call(`preCreate${documentClass.documentName}`, document, data, options, game.user.id))
      continue;
    items.push({ ...document.toObject(), _id: document.id ?? randomID() });
  }
  return submit("create", documentClass, items, options);
}

export async function updateDocuments(documentClass, updates, operation) {
  const { parent = null, diff = true } = operation;
  const options = { ...operation };
  const check = checkerFor(documentClass, options);
  const items = [];
  for (const update of updates) {
    const changes = documentClass.migrateData(expandObject(update));
    const document = existing(documentClass.documentName, parent, changes._id);
    if ((await document._preUpdate(changes, options, game.user)) === false) continue;
    if (!Hooks.call(`preUpdate${document.documentName}`, document, changes, options, game.user.id)) continue;
    const normal = normalize(changes);
    check(normal);
    const cleaned = document._cleanChanges(normal);
    const difference = diff ? diffObject(document._source, cleaned) : cleaned;
    if (!isEmpty(difference)) items.push({ ...difference, _id: document.id });
  }
  documentClass._preUpdateOperation(items, options);
  return submit("update", documentClass, items, options);
}

export async function deleteDocuments(documentClass, ids, operation) {
  const type = documentClass.documentName;
  const options = { ...operation };
  const documents = ids.map((id) => existing(type, operation.parent, id));
  const allowed = documents.filter((document) =>
    Hooks.call(`preDelete${type}`, document, options, game.user.id),
  );
  const items = allowed.map(({ id }) => ({ _id: id }));
  return submit("delete", documentClass, items, options);
}

/** Takes over the server's new sources of the documents that hold what was written. */
function adopt(roots) {
  for (const { uuid, source } of roots) {
    const [type, id] = uuid.split(".");
    const collection = game[WORLD_COLLECTIONS[type]];
    if (!source) collection.delete(id);
    else if (collection.has(id)) fromUuidSync(uuid)._adopt(source);
    else collection.set(id, new CONFIG[type].documentClass(source));
    if (type === "Actor") for (const scene of game.scenes) scene._onBaseActorChange(id);
  }
}

on("write", ({ action, type, parent: parentUuid, items, options: given, user, roots }) => {
  const parent = parentUuid && fromUuidSync(parentUuid);
  const options = { ...given, action, parent };
  const lookUp = () => items.map(({ _id }) => find(type, parent, _id));
  const before = lookUp();
  adopt(roots);
  const documents = action === "delete" ? before : lookUp();
  documents.forEach((document, index) => {
    const changes = action === "update" ? [deepClone(items[index])] : [];
    written.dispatchEvent(new CustomEvent(type, { detail: { action, document, changes: changes[0] } }));
    const given = { create: [deepClone(items[index])], update: changes, delete: [] }[action];
    document[`_on${action.capitalize()}`](...given, options, user);
    Hooks.callAll(`${action}${type}`, document, ...changes, options, user);
  });
  return documents;
});

/** Null for a document that is gone; throws, as Foundry does, for the own actor of a linked token. */
export function fromUuidSync(uuid) {
  const parts = uuid?.split(".") ?? [];
  if (!(parts[0] in WORLD_COLLECTIONS)) return null;
  let document = null;
  for (let index = 0; index < parts.length; index += 2) {
    const [type, id] = parts.slice(index);
    if (document && type === "Actor" && document.actorLink) throw new Error(`${uuid} names a linked token`);
    document = find(type, document, id);
    if (!document) return null;
  }
  return document;
}
