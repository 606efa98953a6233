import { Hooks } from "../common/hooks.mjs";
import { removed } from "../common/setup.mjs";
import { written } from "./database.mjs";
import { Document } from "./document.mjs";

function inTurnOrder(combatants, initiativeOf = (combatant) => combatant.initiative) {
  const rank = (combatant) => initiativeOf(combatant) ?? -Infinity;
  return combatants.contents.sort((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
}

export class Combatant extends Document {
  static documentName = "Combatant";

  /**
   * Whether Foundry keeps the turn with its combatant when the order changes is not known for sure,
   * nor whether it heeds the caller's `combatTurn`.
   * Tests can remove "Combat.keepsTurn" and "Combat.heedsTurn".
   */
  static _preUpdateOperation(updates, options) {
    const combat = options.parent;
    if (removed.has("Combat.heedsTurn")) delete options.combatTurn;
    if (!combat.combatant || removed.has("Combat.keepsTurn")) return;
    const initiativeOf = ({ id, initiative }) =>
      updates.find(({ _id }) => _id === id)?.initiative ?? initiative;
    options.combatTurn ??= inTurnOrder(combat.combatants, initiativeOf).indexOf(combat.combatant);
  }

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }

  get name() {
    return (this.token ?? this.actor)?.name ?? "Unknown";
  }

  get isDefeated() {
    return this.defeated || (this.actor?.statuses.has("dead") ?? false);
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = { Combatant: "combatants" };

  current = turnState(this);
  previous = this.current;

  prepareData() {
    this.scene = game.scenes.get(this._source.scene) ?? null;
    this.turns = inTurnOrder(this.combatants);
  }

  get combatant() {
    return this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }

  getCombatantsByActor(actor) {
    return this.combatants.filter((combatant) => combatant.actor === actor);
  }

  setInitiative(id, initiative) {
    return this.combatants.get(id, { strict: true }).update({ initiative });
  }

  startCombat() {
    Hooks.callAll("combatStart", this, { round: 1, turn: 0 });
    return this.update({ round: 1, turn: 0 });
  }

  nextTurn() {
    return this.turn + 1 < this.turns.length ? this.#goTo(this.round, this.turn + 1, 1) : this.nextRound();
  }

  nextRound() {
    return this.#goTo(this.round + 1, 0, 1);
  }

  previousTurn() {
    if (this.turn > 0) return this.#goTo(this.round, this.turn - 1, -1);
    return this.#goTo(this.round - 1, this.round > 1 ? this.turns.length - 1 : null, -1);
  }

  getTimeDelta(fromRound, _fromTurn, toRound) {
    return (toRound - fromRound) * CONFIG.time.roundTime;
  }

  async #goTo(round, turn, direction) {
    const isNewRound = round !== this.round;
    const delta = this.getTimeDelta(this.round, this.turn, round, turn);
    const options = { direction, worldTime: { delta } };
    Hooks.callAll(isNewRound ? "combatRound" : "combatTurn", this, { round, turn }, options);
    return this.update({ round, turn }, options);
  }
}

function turnState({ round, turn, combatant }) {
  return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
}

function noteTurn(combat) {
  const [prior, current] = [combat.current, turnState(combat)];
  combat.current = current;
  if (prior.round === current.round && prior.combatantId === current.combatantId) return;
  combat.previous = prior;
  if (combat.started || prior.round > 0) Hooks.callAll("combatTurnChange", combat, prior, current);
}

written.addEventListener("Combat", ({ detail }) => noteTurn(detail.document));
written.addEventListener("Combatant", ({ detail }) => noteTurn(detail.document.parent));
