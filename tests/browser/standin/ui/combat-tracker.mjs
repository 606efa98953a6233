import { Hooks } from "../common/hooks.mjs";
import { html } from "../common/html.mjs";
import { strict } from "../common/strict.mjs";
import { written } from "../documents/database.mjs";

const element = document.getElementById("combat");

function row(combatant) {
  const active = combatant === combatant.combat.combatant ? "active" : "";
  return html`<li class="combatant ${active}" data-combatant-id="${combatant.id}">
    <strong class="name">${combatant.name}</strong
    ><span class="token-initiative">${combatant.initiative}</span>
  </li>`;
}

export const combatTracker = strict("ui.combat", {
  element,

  render() {
    const { combat } = game;
    const rows = combat?.turns.filter(({ hidden }) => !hidden || game.user.isGM).map(row) ?? [];
    element.hidden = !combat;
    element.replaceChildren(
      html`<h3>Round ${combat?.round}</h3>`,
      html`<ol class="combat-tracker">
        ${rows}
      </ol>`,
    );
    Hooks.callAll("renderCombatTracker", combatTracker, element, {}, {});
  },
});

for (const type of ["Combat", "Combatant"]) written.addEventListener(type, combatTracker.render);
