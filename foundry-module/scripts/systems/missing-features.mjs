import { t } from "../base/text.mjs";

const noticed = new Set();

/**
 * Tell the GM, once, that this version of the game system lacks something that one feature needs.
 * @param {string} feature A key under WOUNDLEDGER.Missing.
 */
export function missing(feature) {
  if (noticed.has(feature) || !game.user.isGM) return;
  noticed.add(feature);
  ui.notifications.warn(t("Missing.Notice", { feature: t(`Missing.${feature}`) }));
}
