/**
 * @param {WoundLedger.Button} button
 * @param {{iconOnly?: boolean}} [options]
 */
export function buttonElement({ name, icon, label, onClick }, { iconOnly = false } = {}) {
  const button = document.createElement("button");
  button.type = "button";
  // Not `data-action`, which Foundry's own windows would try to handle.
  button.dataset.woundLedger = name;
  button.append(Object.assign(document.createElement("i"), { className: icon, ariaHidden: "true" }));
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
