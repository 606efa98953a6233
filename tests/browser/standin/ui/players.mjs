import { Hooks } from "../common/hooks.mjs";
import { html } from "../common/html.mjs";
import { strict } from "../common/strict.mjs";

const element = document.getElementById("players");

export const players = strict("ui.players", {
  element,

  async render() {
    const row = ({ id, name, isGM }) =>
      html`<li class="player" data-user-id="${id}">${name}${isGM ? " [GM]" : ""}</li>`;
    const rows = game.users.filter(({ active }) => active).map(row);
    element.replaceChildren(
      html`<div id="players-active">
        <ol class="players-list plain">
          ${rows}
        </ol>
      </div>`,
    );
    Hooks.callAll("renderPlayers", players, element, {}, {});
  },
});
