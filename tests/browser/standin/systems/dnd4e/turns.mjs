/** What the dnd4e system does as effects are made and turns pass. */
import { generation } from "../../common/setup.mjs";
import { mergeObject } from "../../common/utils.mjs";
import { ActiveEffect } from "../../documents/active-effect.mjs";
import { Combat } from "../../documents/combat.mjs";

class ActiveEffect13 extends ActiveEffect {
  constructor(data, context) {
    const blank = { flags: { dnd4e: { dots: [], effectData: { durationType: "" } } } };
    super(mergeObject(data, blank, { overwrite: false }), context);
  }

  get isTemporary() {
    return Boolean(this.flags.dnd4e.effectData.durationType) || super.isTemporary;
  }

  get dots() {
    return this.flags.dnd4e.dots;
  }

  /** Reads the data that it is given, and throws if that has no timing. */
  _preCreate(data) {
    super._preCreate();
    const { durationType } = data.flags.dnd4e.effectData;
    const { combat } = game;
    const owner = durationType?.includes("User") && this.origin ? fromUuidSync(this.origin) : this.parent;
    const [timer] = (durationType && combat?.getCombatantsByActor(owner)) || [];
    if (!timer) return;
    const durationRound = combat.round + Number(combat.combatant.initiative <= timer.initiative);
    this.updateSource({ "flags.dnd4e.effectData": { durationRound, durationTurnInit: timer.initiative } });
  }
}

class ActiveEffect14 extends ActiveEffect {
  static systemFields = { changes: [], dots: [] };

  get dots() {
    return this.system.dots ?? [];
  }
}

export const ActiveEffect4e = generation === 13 ? ActiveEffect13 : ActiveEffect14;

export class Combat4e extends Combat {
  /** Ongoing damage is dealt before the tracker moves, so it falls in the turn that is ending. */
  async nextTurn() {
    if (generation === 13) await this.#endEffects();
    const next = this.turns[(this.turn + 1) % this.turns.length];
    if (game.user.isGM) await next.actor?.autoDoTsSocket();
    return super.nextTurn();
  }

  /** It compares the stored number, wherever the creature now stands. */
  async #endEffects() {
    const isOver = ({ durationType, durationRound, durationTurnInit }) =>
      durationType === "endOfUserTurn" &&
      this.round >= durationRound &&
      this.combatant.initiative <= durationTurnInit;
    const effects = this.turns.flatMap(({ actor }) => actor?.effects.contents ?? []);
    for (const effect of effects) if (isOver(effect.flags.dnd4e.effectData)) await effect.delete();
  }
}
