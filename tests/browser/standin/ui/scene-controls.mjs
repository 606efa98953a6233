import { Hooks } from "../common/hooks.mjs";
import { html } from "../common/html.mjs";
import { checkKeys, strict } from "../common/strict.mjs";

const TOOL_KEYS = "name title icon order button toggle active visible onChange toolclip".split(" ");

const element = document.getElementById("scene-controls");

function toolButton(tool) {
  if (tool.name.startsWith("wound-ledger")) checkKeys("a scene control's tool", tool, TOOL_KEYS);
  const label = game.i18n.localize(tool.title);
  const button = html`<button
    type="button"
    class="control ui-control tool ${tool.icon}"
    data-tool="${tool.name}"
    data-tooltip
    aria-label="${label}"
  ></button>`;
  button.addEventListener("click", (event) => tool.onChange?.(event, true));
  return button;
}

export const sceneControls = strict("ui.controls", {
  element,
  controls: null,

  /** Foundry asks for the buttons once, and again only with `reset`. */
  async render({ reset = false } = {}) {
    if (reset || !sceneControls.controls) {
      const select = { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1 };
      sceneControls.controls = { tokens: { name: "tokens", activeTool: "select", tools: { select } } };
      if (game.release.generation === 13) sceneControls.controls.templates = { name: "templates", tools: {} };
      Hooks.callAll("getSceneControlButtons", sceneControls.controls);
    }
    const tools = Object.values(sceneControls.controls.tokens.tools).filter(({ visible = true }) => visible);
    element.replaceChildren(...tools.sort((a, b) => a.order - b.order).map(toolButton));
    Hooks.callAll("renderSceneControls", sceneControls, element, {}, {});
  },
});
