import { queued } from "../capture/queue.mjs";
import { PATIENCE_MS } from "../capture/record.mjs";
import { refused } from "../capture/refused.mjs";
import { t } from "../common.mjs";
import { DOUBTS, ledger } from "../link/ledger.mjs";
import { startComebacks } from "./comebacks.mjs";
import { LinkWindow } from "./link-window.mjs";

/** The connection light above the list of players. Players see it only while actions wait. */
export function registerLight() {
  const light = document.createElement("button");
  light.type = "button";
  light.id = "wound-ledger-light";
  const link = new LinkWindow();
  const open = () => link.render({ force: true });
  light.addEventListener("click", open);
  Hooks.once("ready", () => startComebacks(open));

  const refresh = () => {
    show(light);
    if (link.rendered) link.render();
  };
  Hooks.on("renderPlayers", (_players, element) => {
    element.prepend(light);
    show(light);
  });
  Hooks.on("woundLedger.queue", foundry.utils.debounce(refresh, PATIENCE_MS));
  Hooks.on("woundLedger.status", () => {
    refresh();
    if (DOUBTS.includes(ledger.status)) open();
  });
}

/** @param {HTMLElement} light */
function show(light) {
  const counts = { Count: queued().length, RefusedCount: refused().length };
  const status = game.user.isGM ? ledger.status : "Player";
  const tallies = Object.entries(counts).flatMap(([key, count]) =>
    count ? t(`Queue.${key}`, { count }) : [],
  );
  light.textContent = [t(`Link.${status}.Short`), ...tallies].join(" · ");
  light.ariaLabel = `${t("Title")}: ${light.textContent}`;
  light.dataset.status = status;
  light.hidden = !game.user.isGM && counts.Count === 0;
}
