/** A successful attack that its target dodges, parries or blocks. A failed one queues its own miss. */

import { digest } from "../../base/commands.mjs";
import { actorOf, isCreature } from "../../base/creatures.mjs";
import { flagsOf } from "../../base/flags.mjs";
import { lastSeen } from "../../bridge/last-seen.mjs";
import { attempt, record } from "../../queue/record.mjs";
import { hasLapsed } from "./aimed-attacks.mjs";
import { canEnrol } from "./sheet.mjs";

/** On the GM's client, since the defender's player may not speak for the attacker. */
export function watchDefences() {
  Hooks.on("createChatMessage", (defence) => {
    if (!flagsOf(defence).defended || !game.users.activeGM?.isSelf || !lastSeen()) return;
    const attack = game.messages.contents.findLast((each) => "attackedAt" in flagsOf(each));
    const { story, attacked } = attack ? flagsOf(attack) : {};
    const [attacker, target] = [attack?.speakerActor, actorOf(String(attacked))];
    if (!attack || hasLapsed(attack) || !target || target !== defence.speakerActor) return;
    if (![attacker, target].every((actor) => actor && isCreature(actor) && canEnrol(actor))) return;
    const secret = [attack, defence].some(({ blind, whisper }) => blind || whisper.length > 0);
    const miss = {
      type: "miss",
      id: `defended.${digest(attack.id)}`,
      attacker: attacker?.uuid,
      target: attacked,
    };
    attempt(record({ ...miss, with: story?.with, attack: story?.attack, ...(secret && { secret }) }));
  });
}
