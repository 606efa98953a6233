/** The list of fights, on which a replay of several opens. */

import { counted, html, longDate, part, refill } from "./dom.mjs";

/** @import {Player} from "./player.mjs" */

const FOES_NAMED = 4;

/** @param {Player} player */
export function mountFights(player) {
  const { scenes } = player.replay;
  const list = part("#fights");
  player.watch(["listing"], () => {
    const hadFocus = part("#fights :focus, #all-fights:focus");
    document.body.classList.toggle("listing", player.listing);
    list.hidden = !player.listing;
    part("#all-fights").hidden = player.listing || scenes.length < 2;
    if (player.listing && !list.firstChild) refill(list, ...days(player));
    if (hadFocus) part(player.listing ? "#fights a" : "#play").focus({ preventScroll: true });
    if (hadFocus) scrollTo(0, 0);
  });
}

/** @param {Player} player */
function days(player) {
  const { scenes } = player.replay;
  return [...Map.groupBy(scenes.keys(), (place) => scenes[place].day)].flatMap(([day, places]) => [
    html("h2", {}, longDate(day)),
    html("ol", {}, ...places.map((place) => html("li", {}, fightCard(player, place)))),
  ]);
}

/** @param {Player} player @param {number} place */
function fightCard(player, place) {
  const { scenes, cast } = player.replay;
  const { name, rounds, cast: present, scores } = scenes[place];
  const { view, step } = player.opening(place);
  const moment = player.timelines[view].moments[step];
  const foes = present.filter((who) => cast[who].side === "foe").map((who) => cast[who].name);
  const fallen = present.filter((who) => cast[who].side === "party" && scores[who].deaths);
  const hits = present.reduce((sum, who) => sum + scores[who].hits, 0);
  const facts = [rounds > 0 && counted(rounds, "round"), hits > 0 && counted(hits, "hit")];
  return html(
    "a.card",
    { href: `#at=${moment}&view=${view}` },
    html("b", {}, name),
    foes.length > 0 && html("span", {}, `Against ${inGroups(foes)}`),
    html("small", {}, facts.filter(Boolean).join(" · ")),
    html("span.tags", {}, ...fallen.map((who) => html("span.tag.harm", {}, `${cast[who].name} died`))),
  );
}

/** Such as "Goblin ×3, Wolf". @param {string[]} names */
function inGroups(names) {
  const kinds = [...Map.groupBy(names, (name) => name.replace(/ \(?\d+\)?$/, ""))];
  const said = kinds.map(([kind, own]) => (own.length > 1 ? `${kind} ×${own.length}` : own[0]));
  return said.slice(0, FOES_NAMED).join(", ") + (said.length > FOES_NAMED ? " and others" : "");
}
