/** A real game system from the harness's folder, in the shape that the imitations have. */
import { addTranslations } from "../client/i18n.mjs";
import { fetchJson, loadPackage, loadScript } from "../client/packages.mjs";
import { Actor, Item } from "../documents/actor.mjs";
import { deepClone, mergeObject } from "../common/utils.mjs";
import { layGround } from "./ground.mjs";
import { extendFoundry } from "./surroundings.mjs";

/** A type's defaults in `template.json` are those of the templates that it lists, and then its own. */
function defaultsIn({ templates: shared = {}, ...types } = {}) {
  return (type) => {
    const { templates = [], ...own } = types[type] ?? {};
    return deepClone([...templates.map((name) => shared[name]), own]).reduce((all, part) =>
      mergeObject(all, part),
    );
  };
}

export async function loadInstalledSystem(id) {
  const folder = `systems/${id}`;
  const [manifest, { play }] = await Promise.all([
    fetchJson(`${folder}/system.json`),
    import(`./${id}.mjs`),
    loadScript("vendor/jquery/dist/jquery.min.js"),
  ]);
  const template = manifest.documentTypes ? null : await fetchJson(`${folder}/template.json`);
  if (template) {
    Actor.systemDefaults = defaultsIn(template.Actor);
    Item.systemDefaults = defaultsIn(template.Item);
  }
  const typesOf = (name) => template?.[name].types ?? Object.keys(manifest.documentTypes[name]);
  Actor.systemFields = Item.systemFields = null;
  Actor.itemTypes = typesOf("Item");
  addTranslations({ EFFECT: { StatusDead: "Dead" } });
  extendFoundry();
  layGround();
  return {
    ...manifest,
    actorTypes: typesOf("Actor"),
    load: () => loadPackage(folder, manifest),
    init() {},
    ready() {},
    play,
  };
}
