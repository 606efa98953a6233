/**
 * Messages between GMs' tabs. A tab that is not paired, the guest, reaches the bridge through one that is,
 * the host. Foundry's server names each message's sender, and gives it only to the users that it is for.
 */

import { ID } from "../base/flags.mjs";

const CHANNEL = `module.${ID}`;

/** A user may have several tabs open, and each gets all of that user's messages. */
export const THIS_TAB = foundry.utils.randomID();

/**
 * @param {WoundLedger.Relayed} message
 * @param {User[]} users
 */
export function tell(message, users = game.users.contents) {
  const recipients = users.filter((user) => user.isGM && user.active).map((user) => user.id);
  if (recipients.length) game.socket?.emit(CHANNEL, message, { recipients });
}

/** @param {(message: WoundLedger.Relayed, sender: User) => void} hear Only what a GM has sent. */
export function listen(hear) {
  game.socket?.on(CHANNEL, (/** @type {WoundLedger.Relayed} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender?.isGM) hear(message, sender);
  });
}

/**
 * One end of a guest's conversation with its host. Foundry drops what is sent to a tab while that is
 * reconnecting, and a missed update would spoil the guest's state, so the messages are counted.
 */
export class Line {
  #sent = 0;
  #received = 0;

  /**
   * @param {string} id
   * @param {User} peer
   * @param {"guest" | "host"} end
   */
  constructor(id, peer, end) {
    this.id = id;
    this.peer = peer;
    this.end = end;
  }

  /** @param {WoundLedger.Relayed} message */
  send(message) {
    tell({ ...message, line: this.id, from: this.end, count: ++this.#sent }, [this.peer]);
  }

  /**
   * @param {WoundLedger.Relayed} message
   * @param {User} sender
   */
  carries({ line, from }, sender) {
    return line === this.id && from !== this.end && sender === this.peer;
  }

  /** @param {WoundLedger.Relayed} message One that it carries. */
  isNext({ count }) {
    return count === ++this.#received;
  }
}
