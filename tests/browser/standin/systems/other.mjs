/** A game system that the module knows nothing about. */
import { Actor } from "../documents/actor.mjs";

class OtherActor extends Actor {
  static systemFields = { vigour: 10 };

  static systemDefaults() {
    return this.systemFields;
  }
}

export const system = {
  id: "other",
  title: "Some Other Game",
  version: "1.0.0",
  actorTypes: ["character"],
  init() {
    CONFIG.Actor.documentClass = OtherActor;
  },
  ready() {},
  play: {},
};
