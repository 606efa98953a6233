/** `CONFIG`, which a game system fills in during `init`. */
import { generation } from "../common/setup.mjs";
import { strict } from "../common/strict.mjs";
import { Roll } from "../dice/roll.mjs";
import { Die } from "../dice/terms.mjs";

/** v14 keys the list by id, and still lets it be searched like an array. */
export function statusList(statuses) {
  const list = statuses.map((status) => ({ name: status.id, img: "icons/svg/aura.svg", ...status }));
  return generation === 13 ? list : Object.assign(list, Object.fromEntries(list.map((s) => [s.id, s])));
}

export function createConfig(documentClasses) {
  const documents = Object.entries(documentClasses).map(([name, documentClass]) => [
    name,
    strict(`CONFIG.${name}`, { documentClass, dataModels: {} }),
  ]);
  const coreStatuses = ["dead", "unconscious", "stun", "prone", "blind", "deaf", "bleeding"];
  return strict("CONFIG", {
    ...Object.fromEntries(documents),
    Dice: { rolls: [Roll], terms: { d: Die }, types: [Die], functions: {} },
    statusEffects: statusList(coreStatuses.map((id) => ({ id }))),
    specialStatusEffects: { DEFEATED: "dead", BLIND: "blind" },
    canvasTextStyle: new PIXI.TextStyle({
      fontFamily: "sans-serif",
      fontSize: 36,
      fill: "#ffffff",
      stroke: "#111111",
      strokeThickness: 1,
      dropShadow: true,
      dropShadowBlur: 2,
      dropShadowDistance: 0,
      align: "center",
    }),
    defaultFontFamily: "sans-serif",
    sounds: { dice: "sounds/dice.wav", notification: "sounds/notify.wav" },
    time: { turnTime: 0, roundTime: 0 },
  });
}
