import { t } from "../base/text.mjs";
import { DOUBTS, ledger } from "../bridge/ledger.mjs";
import { isOnOffer } from "../bridge/newer-tables.mjs";
import { mismatch } from "../bridge/pairing.mjs";
import { queued } from "../queue/queue.mjs";
import { PATIENCE_MS } from "../queue/record.mjs";
import { refused } from "../queue/refused.mjs";
import { openConnection, openToPair, refreshConnection } from "../windows/connection.mjs";

/** The connection light above the list of players. Players see it only while actions wait. */
export function registerLight() {
  const light = document.createElement("button");
  light.type = "button";
  light.id = "wound-ledger-light";
  light.addEventListener("click", openToPair);

  const refresh = () => {
    show(light);
    refreshConnection();
  };
  Hooks.on("renderPlayers", (_players, element) => {
    element.prepend(light);
    show(light);
  });
  Hooks.on("woundLedger.queue", foundry.utils.debounce(refresh, PATIENCE_MS));
  Hooks.on("woundLedger.status", () => {
    refresh();
    if (DOUBTS.includes(ledger.status)) openConnection();
  });
}

/** @param {HTMLElement} light */
function show(light) {
  const counts = { Count: queued().length, RefusedCount: refused().length };
  const status = game.user.isGM ? ledger.status : "Player";
  const tallies = Object.entries(counts).flatMap(([key, count]) =>
    count ? t(`Queue.${key}`, { count }) : [],
  );
  if (ledger.ready && mismatch(ledger.release)) tallies.push(t("Link.Versions.Short"));
  if (isOnOffer()) tallies.push(t("Tables.Short"));
  light.textContent = [t(`Link.${status}.Short`), ...tallies].join(" · ");
  light.ariaLabel = `${t("Title")}: ${light.textContent}`;
  light.dataset.status = status;
  light.hidden = !game.user.isGM && counts.Count === 0;
}
