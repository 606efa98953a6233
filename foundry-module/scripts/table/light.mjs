import { queued } from "../capture/queue.mjs";
import { t } from "../common.mjs";
import { DOUBTS, ledger } from "../link/ledger.mjs";
import { LinkWindow } from "./link-window.mjs";

/** A queue that is being drained should not flash at everyone. */
const PATIENCE_MS = 1000;

/** The connection light above the list of players. Players see it only while actions wait. */
export function registerLight() {
  const light = document.createElement("button");
  light.type = "button";
  light.id = "wound-ledger-light";
  const link = new LinkWindow();
  light.addEventListener("click", () => link.render({ force: true }));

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
    if (DOUBTS.includes(ledger.status)) link.render({ force: true });
  });
}

/** @param {HTMLElement} light */
function show(light) {
  const count = queued().length;
  const status = game.user.isGM ? ledger.status : "Player";
  const words = [t(`Link.${status}.Short`), ...(count ? [t("Queue.Count", { count })] : [])];
  light.textContent = words.join(" · ");
  light.ariaLabel = `${t("Title")}: ${light.textContent}`;
  light.dataset.status = status;
  light.hidden = !game.user.isGM && count === 0;
}
