/** The page runs no rules. It shows the frames that Python wrote into it. */

import { mountLinks, mountMasthead, mountMenus, mountPlayback } from "./controls.mjs";
import { part } from "./dom.mjs";
import { mountDuel } from "./duel.mjs";
import { mountFights } from "./fights.mjs";
import { mountKeyboard } from "./keyboard.mjs";
import { mountMap } from "./map.mjs";
import { Player } from "./player.mjs";
import { unpack } from "./timeline.mjs";
import { mountRosters } from "./roster.mjs";
import { mountScrubber } from "./scrubber.mjs";
import { mountStory } from "./story.mjs";
import { mountSummary } from "./summary.mjs";

const player = new Player(unpack(JSON.parse(part("#frames").textContent)));
player.link = location.hash;
for (const mount of [
  ...[mountFights, mountMasthead, mountMenus, mountPlayback, mountLinks, mountKeyboard],
  ...[mountMap, mountDuel, mountRosters, mountScrubber, mountSummary],
  mountStory, // Last, because it measures the page.
]) {
  mount(player);
}
