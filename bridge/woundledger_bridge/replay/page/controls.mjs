/** Buttons, menus and the address bar. */

import { counted, html, longDate, part, refill } from "./dom.mjs";
import { SPEEDS } from "./player.mjs";
import { CORRECTIONS } from "./timeline.mjs";

/** @import {Player} from "./player.mjs" */

/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_DELAY_MS = 320;

/** @type {(selector: string, act: () => void) => void} */
const onClick = (selector, act) => part(selector).addEventListener("click", act);

/**
 * @param {Player} player
 * @param {string} selector
 * @param {keyof Player} shown
 * @param {(value: string) => void} choose
 */
function menu(player, selector, shown, choose) {
  const select = part(selector, HTMLSelectElement);
  select.addEventListener("change", () => choose(select.value));
  player.watch([shown], () => (select.value = String(player[shown] ?? "")));
}

/** @param {Player} player */
export function mountPlayback(player) {
  onClick("#play", () => player.toggle());
  onClick("#back", () => player.stepBy(-1));
  onClick("#forward", () => player.stepBy(1));
  onClick("#round-back", () => player.roundBy(-1));
  onClick("#round-forward", () => player.roundBy(1));
  player.watch(["playing"], () => {
    part("#play").ariaLabel = part("#play").title = player.playing ? "Pause" : "Play";
    part("#play use").setAttribute("href", player.playing ? "#icon-pause" : "#icon-play");
  });
  refill(part("#speed"), ...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
  menu(player, "#speed", "speed", (speed) => player.set({ speed: Number(speed) }));
}

/** @param {Player} player */
export function mountMasthead(player) {
  const { replay } = player;
  for (const button of part("#views").querySelectorAll("button")) {
    button.addEventListener("click", () => player.show(/** @type {View} */ (button.value)));
    player.watch(["view"], () => (button.ariaPressed = String(button.value === player.view)));
  }
  const corrections = Map.groupBy(
    replay.table.filter(({ kind }) => kind in CORRECTIONS),
    ({ scene }) => scene,
  );
  player.watch(["sceneNumber"], () => {
    const count = corrections.get(player.sceneNumber)?.length ?? 0;
    const title = counted(count, "correction");
    Object.assign(part("#corrections"), { textContent: count, title, hidden: !count });
  });

  player.watch(["scene"], () => {
    const audience = replay.for_players ? "Players' copy" : "GM's copy";
    part("#byline").textContent = [replay.ruleset, longDate(player.scene.day), audience].join(" · ");
  });

  onClick("#theme", () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  });
}

/** @param {Player} player */
export function mountMenus(player) {
  const { scenes, cast } = player.replay;
  part("#scene").hidden = scenes.length < 2;
  for (const [day, places] of Map.groupBy(scenes.keys(), (place) => scenes[place].day)) {
    const options = places.map((place) => new Option(scenes[place].name, String(place)));
    part("#scene").append(html("optgroup", { label: longDate(day) }, ...options));
  }
  menu(player, "#scene", "sceneNumber", (scene) => player.set(player.opening(+scene)));

  const group = (/** @type {Side} */ side, /** @type {string} */ label) => {
    const options = cast.flatMap((each, who) =>
      each.side === side ? new Option(each.name, String(who)) : [],
    );
    return options.length > 0 && html("optgroup", { label }, ...options);
  };
  refill(part("#follow"), new Option("Everyone", ""), group("party", "The party"), group("foe", "The foes"));
  menu(player, "#follow", "who", (who) => player.follow(who ? Number(who) : null));
}

/** @param {Player} player */
export function mountLinks(player) {
  addEventListener("hashchange", () => (player.link = location.hash));
  const opening = player.link;
  let timer = 0;
  player.watch(["link"], () => {
    clearTimeout(timer);
    if (player.link === opening && !location.hash) return;
    timer = setTimeout(() => history.replaceState(null, "", player.link), ADDRESS_DELAY_MS);
  });

  onClick("#link", async () => {
    const field = part("#share input", HTMLInputElement);
    player.set({ playing: false });
    field.value = location.href.split("#")[0] + player.link;
    part("#share code").textContent = player.link;
    part("#copied").hidden = true;
    part("#share", HTMLDialogElement).showModal();
    field.select();
    // Where the clipboard is withheld, the selected text is there to copy by hand.
    await navigator.clipboard?.writeText(field.value).then(
      () => (part("#copied").hidden = false),
      () => {},
    );
  });
}
