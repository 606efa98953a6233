import { mergeObject } from "../../common/utils.mjs";
import { Actor } from "../../documents/actor.mjs";

const attribute = () => ({ import: 10, value: 10 });

const STORED = {
  attributes: { ST: attribute(), DX: attribute(), IQ: attribute(), HT: attribute() },
  HP: { value: 0, min: 0, max: 0 },
  FP: { value: 0, min: 0, max: 0 },
  basicmove: { value: "0" },
  currentmove: 0,
  ads: {},
  traits: { gender: "" },
  hitlocations: {},
  encumbrance: { "00000": { level: 0, move: 0 } },
  additionalresources: { bodyplan: "humanoid" },
  conditions: {},
  melee: {},
  skills: {},
};

const TRAIT = { name: "", originalName: "", notes: "", contains: {}, collapsed: {} };
TRAIT.contains["*"] = TRAIT.collapsed["*"] = TRAIT;

const FIELDS = mergeObject(structuredClone(STORED), {
  hitlocations: { "*": { where: "", import: "", dr: "", split: { "*": 0 }, penalty: "", roll: "" } },
  encumbrance: { "00000": { current: true, dodge: 0 } },
  melee: null,
  skills: null,
  move: { "*": { mode: "", basic: 0, default: true } },
  conditions: {
    reeling: false,
    posture: "",
    maneuver: "",
    usermods: [],
    self: { modifiers: [] },
    target: { modifiers: [] },
  },
});
FIELDS.ads = { "*": TRAIT };

/** The damage that has reached the system's own dialog, for tests. */
export const damageDialogs = [];

export class GurpsActor extends Actor {
  static systemFields = FIELDS;

  static systemDefaults() {
    return STORED;
  }

  prepareBaseData() {
    Object.assign(this.system.conditions, {
      reeling: false,
      self: { modifiers: [] },
      target: { modifiers: [] },
    });
  }

  prepareDerivedData() {
    const { attributes, basicmove, conditions, encumbrance, hitlocations } = this.system;
    for (const score of Object.values(attributes)) score.value = Number.parseInt(score.import);
    for (const location of Object.values(hitlocations)) location.dr ||= location.import;
    const unburdened = encumbrance["00000"];
    this.system.move ??= { "00000": { mode: "GURPS.moveModeGround", basic: unburdened.move, default: true } };
    unburdened.move = Object.values(this.system.move).find((mode) => mode.default)?.basic ?? unburdened.move;
    const move = Math.ceil(Number.parseInt(unburdened.move) / (conditions.reeling ? 2 : 1));
    this.system.currentmove = (unburdened.current && move) || Number.parseInt(basicmove.value);
  }

  /** Only the flat key sets off automatic reeling. */
  update(changes, options) {
    if (game.settings.get("gurps", "automatic-onethird") && "system.HP.value" in changes) {
      const active = changes["system.HP.value"] < this.system.HP.max / 3;
      if (active !== this.system.conditions.reeling) this.toggleStatusEffect("reeling", { active });
    }
    return super.update(changes, options);
  }

  /** Returns nothing. One posture ends the others. */
  async toggleStatusEffect(statusId, options) {
    const isPosture = (flags) => flags?.gurps?.effect?.type === "posture";
    const replaces = isPosture(CONFIG.statusEffects.find(({ id }) => id === statusId)?.flags);
    const others = this.effects.filter(
      ({ flags, statuses }) => replaces && isPosture(flags) && !statuses.has(statusId),
    );
    await super.toggleStatusEffect(statusId, options);
    for (const { statuses } of others) await super.toggleStatusEffect(statuses.first());
  }

  /** Saves the modes as they are prepared, with whatever an effect has done to them. */
  async setMoveDefault(picked) {
    const modes = Object.entries(this.system.move).map(([key, mode]) => [
      key,
      { ...mode, default: key === picked },
    ]);
    await this.update({ "system.move": Object.fromEntries(modes) });
  }

  /** Every way of dropping damage ends here. The stand-in only notes that the dialog opened. */
  handleDamageDrop(payload) {
    if (game.user.isGM || !game.settings.get("gurps", "only-gms-open-add")) {
      damageDialogs.push({ actor: this.uuid, ids: [payload].flat().map(({ id }) => id) });
    } else ui.notifications.warn("You may not apply damage.");
  }
}
