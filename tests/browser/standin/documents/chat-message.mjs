import { generation } from "../common/setup.mjs";
import { fail } from "../common/strict.mjs";
import { duplicate } from "../common/utils.mjs";
import { Roll } from "../dice/roll.mjs";
import { Document } from "./document.mjs";

const MODES = {
  13: { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" },
  14: { public: "public", gm: "gm", blind: "blind", self: "self", ic: "public" },
}[generation];

export const MODE_OPTION = generation === 13 ? "rollMode" : "messageMode";

/** Who sees a message, for a mode as v14 names it. */
export function audience(mode) {
  const gms = ChatMessage.getWhisperRecipients("GM").map(({ id }) => id);
  return {
    whisper: { public: [], gm: gms, blind: gms, self: [game.user.id] }[mode],
    blind: mode === "blind",
  };
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  static [generation === 13 ? "applyRollMode" : "applyMode"](
    data,
    mode = game.settings.get("core", MODE_OPTION),
  ) {
    return Object.assign(data, audience(MODES[mode] ?? fail(`there is no ${MODE_OPTION} "${mode}"`)));
  }

  static getWhisperRecipients(name) {
    return game.users.filter((user) => (name.toUpperCase() === "GM" ? user.isGM : user.name === name));
  }

  static getSpeaker({ actor, token, alias } = {}) {
    const given = token && ("document" in token ? token.document : token);
    const speaking = given ?? actor?.token ?? actor?.getActiveTokens(false, true)[0];
    return {
      scene: (speaking?.parent ?? canvas.scene)?.id ?? null,
      token: speaking?.id ?? null,
      actor: (actor ?? speaking?.actor)?.id ?? null,
      alias: alias ?? (speaking ?? actor ?? game.user).name,
    };
  }

  static getSpeakerActor(speaker) {
    const token = game.scenes.get(speaker.scene)?.tokens.get(speaker.token);
    return token?.actor ?? game.actors.get(speaker.actor) ?? null;
  }

  /** The source holds each roll as a JSON string, and each recipient as an id. */
  static migrateData(data) {
    if (data.rolls)
      data.rolls = data.rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    if ("whisper" in data) data.whisper = (data.whisper ?? []).map((user) => user.id ?? user);
    if (data.speaker?.actor instanceof Document) data.speaker.actor = data.speaker.actor.id;
    return data;
  }

  /** Whatever is in a flag is stored as JSON. */
  static _complete(data) {
    return super._complete(duplicate(this.migrateData({ ...data })));
  }

  _preCreate(data, options) {
    if (!this.rolls.every((roll) => roll._evaluated)) fail("a message's rolls must be evaluated");
    const mode = options[MODE_OPTION] && audience(MODES[options[MODE_OPTION]]);
    this.updateSource({ author: data.author ?? game.user.id, timestamp: Date.now(), ...mode });
  }

  prepareData() {
    this.author = game.users.get(this._source.author) ?? null;
    this.rolls = this._source.rolls.map((json) => Roll.fromJSON(json));
  }

  get alias() {
    return this.speaker.alias ?? this.author?.name ?? "";
  }

  get speakerActor() {
    return ChatMessage.getSpeakerActor(this.speaker);
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** A whisper with rolls shows everyone else that something was rolled. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.user.id);
  }

  get isContentVisible() {
    if (!this.whisper.length || this.whisper.includes(game.user.id)) return true;
    return this.isAuthor && !(this.isRoll && this.blind);
  }

  getUserLevel(user) {
    return user === this.author ? 3 : 0;
  }
}
