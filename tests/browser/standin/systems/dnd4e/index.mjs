/** The dnd4e system: 0.7.14 on Foundry v13 and 0.9.2 on v14. */
import { statusList } from "../../client/config.mjs";
import { generation } from "../../common/setup.mjs";
import { strict } from "../../common/strict.mjs";
import { Actor4e } from "./actor.mjs";
import { Roll4e } from "./bonuses.mjs";
import { Item4e, applyEffects, applySaveEffects, commonReplace, getWeaponUse } from "./item.mjs";
import { play } from "./play.mjs";
import { ActiveEffect4e, Combat4e } from "./turns.mjs";

const STATUSES = "blinded dazed dead dying immobilized prone slowed stunned unconscious weakened";

const timing = generation === 13 && { flags: { dnd4e: { effectData: {} } } };

export const system = {
  id: "dnd4e",
  title: "Dungeons & Dragons 4th Edition",
  version: generation === 13 ? "0.7.14" : "0.9.2",
  actorTypes: ["Player Character", "NPC", "Hazard"],
  init() {
    CONFIG.Actor.documentClass = Actor4e;
    CONFIG.Item.documentClass = Item4e;
    CONFIG.ActiveEffect.documentClass = ActiveEffect4e;
    CONFIG.Combat.documentClass = Combat4e;
    if (generation === 14) CONFIG.Dice.rolls.unshift(Roll4e);
    CONFIG.statusEffects = statusList(STATUSES.split(" ").map((id) => ({ id, ...timing })));
    CONFIG.time.roundTime = 6;
    game.settings.register("dnd4e", "automationCombat", { scope: "client", type: Boolean, default: true });
    game.settings.register("dnd4e", "autoDoTs", { scope: "world", type: String, default: "apply" });
    const helpers = { applyEffects, applySaveEffects, getWeaponUse };
    if (generation === 13) game.helper = strict("game.helper", { ...helpers, commonReplace });
    else globalThis.dnd4e = strict("dnd4e", { utils: strict("dnd4e.utils", helpers) });
  },
  ready() {},
  play,
};
