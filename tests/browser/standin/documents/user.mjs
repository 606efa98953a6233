import { CONST } from "../common/constants.mjs";
import { Document } from "./document.mjs";

export class User extends Document {
  static documentName = "User";

  active = false;

  /** Tokens on the canvas. */
  targets = new Set();

  get isGM() {
    return this.hasRole("ASSISTANT");
  }

  get isSelf() {
    return this.id === game.userId;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  set character(_id) {}

  hasRole(role) {
    return this.role >= (typeof role === "string" ? CONST.USER_ROLES[role] : role);
  }
}
