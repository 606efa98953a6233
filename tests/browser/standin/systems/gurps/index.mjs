/** The gurps system (GURPS 4e Game Aid) 0.18.22, which runs on both generations of Foundry. */
/* global GURPS */
import { statusList } from "../../client/config.mjs";
import { addTranslations } from "../../client/i18n.mjs";
import { Hooks } from "../../common/hooks.mjs";
import { strict } from "../../common/strict.mjs";
import { GurpsActor } from "./actor.mjs";
import { ModifierBucket } from "./bucket.mjs";
import { play } from "./play.mjs";

const modifier = (value) => ({ key: "system.conditions.self.modifiers", type: "add", value });

const posture = (id, changes = []) => ({
  id,
  changes: [{ key: "system.conditions.posture", type: "override", value: id }, ...changes],
  flags: { gurps: { effect: { type: "posture" } } },
});

/** There is no `unconscious`: the system's icon for it is `disabled`. */
const STATUSES = [
  posture("prone", [modifier("-4 Prone #melee"), modifier("-3 Prone #defense")]),
  posture("kneel"),
  {
    id: "stun",
    changes: [
      modifier("-4 Stunned #defense"),
      { key: "system.conditions.maneuver", type: "custom", value: "do_nothing #stun" },
    ],
  },
  { id: "blind", changes: [modifier("-10 Blind #hit"), modifier("-4 Blind #defense")] },
  { id: "reeling", changes: [{ key: "system.conditions.reeling", type: "override", value: true }] },
  ..."mentalstun shock1 shock2 shock3 shock4 agony bleed suffocate disabled deaf dead pinned disarmed"
    .split(" ")
    .map((id) => ({ id })),
];

const TAGS = {
  autoAdd: true,
  allRolls: "all",
  allDXRolls: "dx",
  allSkillRolls: "skill",
  allAttackRolls: "hit",
  allDefenseRolls: "defense",
};

function setLastTargetedRoll(outcome, actorid, tokenid, updateOtherClients = false) {
  GURPS.lastTargetedRoll = { ...outcome, actorid, tokenid };
  for (const id of [actorid, tokenid].filter(Boolean)) GURPS.lastTargetedRolls[id] = GURPS.lastTargetedRoll;
  if (updateOtherClients) game.socket.emit("system.gurps", { outcome, actorid, tokenid });
}

export const system = {
  id: "gurps",
  title: "GURPS 4e Game Aid",
  version: "0.18.22",
  actorTypes: ["character", "enemy"],

  init() {
    CONFIG.Actor.documentClass = GurpsActor;
    CONFIG.statusEffects = statusList(STATUSES);
    CONFIG.time.roundTime = 1;
    addTranslations({
      GURPS: {
        highPainThreshold: "High Pain Threshold",
        lowPainThreshold: "Low Pain Threshold",
        modifierToHit: "to hit",
        hitLocationNeck: "Neck",
        hitLocationTail: "Tail",
      },
    });
    game.settings.register("gurps", "only-gms-open-add", { scope: "world", type: Boolean, default: true });
    Hooks.on("applyActiveEffect", (actor) => {
      if (!actor.getActiveTokens().length) ui.notifications.warn("No token is there to change its maneuver.");
    });
    game.settings.register("gurps", "combat-apply-divisor", { scope: "world", type: Boolean, default: true });
    game.settings.register("gurps", "automatic-onethird", { scope: "world", type: Boolean, default: false });
    game.settings.register("gurps", "use-tagged-modifiers", { scope: "world", type: Object, default: TAGS });
    globalThis.GURPS = strict("GURPS", {
      ModifierBucket: new ModifierBucket(),
      lastTargetedRoll: {},
      lastTargetedRolls: {},
      setLastTargetedRoll,
    });
    Hooks.callAll("gurpsinit", GURPS);
  },

  ready() {
    game.socket.on("system.gurps", ({ outcome, actorid, tokenid }) =>
      setLastTargetedRoll(outcome, actorid, tokenid),
    );
    Hooks.callAll("gurpsready");
  },

  play,
};
