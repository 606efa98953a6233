import { Hooks } from "../../common/hooks.mjs";
import { generation } from "../../common/setup.mjs";
import { flattenObject, getProperty, setProperty } from "../../common/utils.mjs";
import { Actor } from "../../documents/actor.mjs";
import { saveBonuses, sumOf } from "./bonuses.mjs";
import { ACTOR_FIELDS, actorDefaults } from "./fields.mjs";

const HP = "system.attributes.hp.value";
const TEMP_HP = "system.attributes.temphp.value";
const FAILED_DEATH_SAVES = "system.details.deathsavefail";
export const SURGES = "system.details.surges.value";

function total({ feat, item, power, race, untyped, floor, ceil, absolute }, base) {
  const typed = [feat, item, power, race].reduce((sum, bonus) => sum + Math.max(bonus, 0), 0);
  return absolute ?? Math.clamp(base + typed + untyped, floor ?? -Infinity, ceil ?? Infinity);
}

export class Actor4e extends Actor {
  static systemFields = ACTOR_FIELDS;
  static systemDefaults = actorDefaults;
  static itemTypes = ["power", "weapon"];

  /** The system's typed fields turn text into numbers, after the `preUpdateActor` hook has seen the text. */
  _cleanChanges(changes) {
    for (const [path, value] of Object.entries(flattenObject(changes.system ?? {}))) {
      const isNumberField = typeof getProperty(ACTOR_FIELDS, path) === "number";
      if (isNumberField && typeof value === "string")
        setProperty(changes.system, path, value ? Number(value) : null);
    }
    return changes;
  }

  getRollData() {
    const modifiers = Object.entries(this.system.abilities).map(([key, { value }]) => [
      `${key}Mod`,
      Math.floor(value / 2) - 5,
    ]);
    return { ...super.getRollData(), ...Object.fromEntries(modifiers) };
  }

  prepareDerivedData() {
    const { abilities, attributes, defences, details, modifiers, skills = {} } = { ...this.system };
    for (const ability of Object.values(abilities)) ability.mod = Math.floor((ability.value - 10) / 2);
    attributes.temphp.value ||= null;
    attributes.init.value = total(attributes.init, attributes.init.base);
    details.bloodied = Math.floor(attributes.hp.max / 2);
    details.surgeValue = details.secondWindValue = Math.floor(attributes.hp.max / 4);
    for (const stat of [details.saves, ...Object.values(modifiers)]) stat.value = total(stat, stat.value);
    for (const stat of Object.values(defences))
      stat.value = total(
        stat,
        (this.type === "Player Character" ? stat.value : stat.base) + modifiers.defences.value,
      );
    for (const stat of Object.values(skills)) stat.total = total(stat, stat.base + modifiers.skills.value);
    prepareMovement(this.system.movement, this.statuses);
  }

  _preUpdate(_changes, options) {
    const { hp, temphp } = this.system.attributes;
    options.dnd4e = { hp: { hp: hp.value, temp: temphp.value || 0 } };
  }

  update(given, options = {}) {
    const changes = flattenObject(given);
    const { attributes, details } = this.system;
    if (HP in changes && changes[HP] !== attributes.hp.value) {
      options.dhp = changes[HP] - attributes.hp.value;
      changes["system.details.isBloodied"] = changes[HP] <= details.bloodied;
    }
    return super.update(changes, options);
  }

  /** Healing is a positive amount with a negative multiplier, and starts from 0. */
  async applyDamage(amount = 0, multiplier = 1, { surgeAmount = 0, surgeValueAmount = 0 } = {}) {
    const { attributes, details } = this.system;
    const { value: hp, max } = attributes.hp;
    if (surgeAmount && (details.surges.value < surgeAmount || hp >= max)) {
      return void ui.notifications.error("No surge can be spent.");
    }
    const harm = Math.floor(amount * multiplier) + details.surgeValue * surgeValueAmount * multiplier;
    const temp = attributes.temphp.value ?? 0;
    const absorbed = Math.clamp(harm, 0, temp);
    const rest = harm - absorbed;
    const updates = {
      [TEMP_HP]: temp - absorbed,
      [HP]: rest ? Math.clamp((rest < 0 ? Math.max(hp, 0) : hp) - rest, -details.bloodied, max) : hp,
      ...(multiplier < 0 && surgeAmount && { [SURGES]: details.surges.value - surgeAmount }),
    };
    const bar = { attribute: "attributes.hp", value: rest, isDelta: false, isBar: true };
    return Hooks.call("modifyTokenAttribute", bar, updates) ? this.update(updates) : this;
  }

  async rollSave() {
    const roll = new Roll(`1d20 + (${sumOf(saveBonuses(this))})`);
    await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor: this }) });
  }

  /** It counts the failures, and sets no status at the last. */
  async rollDeathSave() {
    const { total } = await new Roll("1d20").evaluate();
    if (total < 10) await this.update({ [FAILED_DEATH_SAVES]: this.system.details.deathsavefail + 1 });
  }

  /** Reports each ongoing damage, and applies it too unless the world's setting says otherwise. */
  async autoDoTsSocket() {
    for (const { amount } of this.appliedEffects.flatMap(({ dots }) => dots)) {
      const content = `<div class="dnd4e dot-report">Ongoing ${amount}</div>`;
      await new Roll(amount).toMessage({ content, speaker: { actor: this } });
      if (game.settings.get("dnd4e", "autoDoTs") === "apply") await this.applyDamage(Number(amount));
    }
  }

  async applyTempHpChange(amount = 0) {
    return this.update({ [TEMP_HP]: Math.max(amount, this.system.attributes.temphp.value ?? 0) });
  }

  async secondWind(_event, { bonus = "" } = {}) {
    const { secondWindValue, surges } = this.system.details;
    const extra = (await new Roll(bonus).evaluate()).total;
    await this.update({
      [HP]: healed(this, secondWindValue + extra),
      [SURGES]: Math.max(surges.value - 1, 0),
    });
  }

  async shortRest(_event, { surge = 0 } = {}) {
    const { surgeValue, surges } = this.system.details;
    const spent = Math.min(surge, surges.value);
    const hp = spent ? healed(this, spent * surgeValue) : this.system.attributes.hp.value;
    await this.update({ [HP]: hp, [TEMP_HP]: "", ...(spent && { [SURGES]: surges.value - spent }) });
  }

  async longRest(_event, { envi = "true" } = {}) {
    const { surges, surgeEnv } = this.system.details;
    await this.update({
      [HP]: this.system.attributes.hp.max,
      [TEMP_HP]: "",
      [SURGES]: envi === "false" ? Math.max(surges.max - surgeEnv.value, 0) : surges.max,
      "system.actionpoints.value": 1,
      [FAILED_DEATH_SAVES]: 0,
    });
  }
}

function healed(actor, amount) {
  const { value, max } = actor.system.attributes.hp;
  return Math.min(Math.max(value, 0) + amount, max);
}

/** Only the system's v14 releases hold a slowed or immobilised creature back. */
function prepareMovement({ base, walk }, statuses) {
  for (const mode of generation === 14 ? [base, walk] : []) {
    if (statuses.has("immobilized")) mode.absolute = 0;
    else if (statuses.has("slowed")) mode.ceil = 2;
  }
  base.value = Math.max(total(base, base.base), 0);
  walk.untyped = Math.max(walk.untyped, 0);
  walk.value = Math.max(total(walk, Roll.safeEval(walk.formula.replace("@base", base.value))), 0);
}
