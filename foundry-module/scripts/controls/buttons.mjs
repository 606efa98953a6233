import { t } from "../base/text.mjs";
import { once } from "../queue/record.mjs";

/**
 * @param {WoundLedger.Button} button
 * @param {{iconOnly?: boolean}} [options]
 */
export function buttonElement({ name, icon, label, onClick, isOn }, { iconOnly = false } = {}) {
  const button = document.createElement("button");
  button.type = "button";
  // Not `data-action`, which Foundry's own windows would try to handle.
  button.dataset.woundLedger = name;
  button.append(Object.assign(document.createElement("i"), { className: icon, ariaHidden: "true" }));
  if (isOn !== undefined) button.ariaPressed = String(isOn);
  if (iconOnly) button.ariaLabel = button.dataset.tooltipText = label;
  else button.append(label);
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    onClick();
  });
  return button;
}

/** @param {WoundLedger.Button[]} buttons */
export function buttonRow(buttons) {
  const row = Object.assign(document.createElement("div"), { className: "wound-ledger-buttons" });
  row.append(...buttons.map((button) => buttonElement(button)));
  return row;
}

/**
 * Makes the buttons whose labels are in one group of strings. Each acts once at a time on its subject.
 * @param {string} group
 * @returns {(name: string, icon: string, subject: unknown, work: () => unknown) => WoundLedger.Button}
 */
export function buttonMaker(group) {
  return (name, icon, subject, work) => ({
    name,
    icon: `fa-solid ${icon}`,
    label: t(`${group}.${name}`),
    onClick: () => once(`${name} ${subject}`, async () => work()),
  });
}
