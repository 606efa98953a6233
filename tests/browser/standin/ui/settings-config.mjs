import { ApplicationV2 } from "../applications/application.mjs";
import { html } from "../common/html.mjs";

const localize = (key = "") => game.i18n.localize(key);

function group(id, { name, hint }, control) {
  control.id = `settings-config-${id}`;
  return html`<div class="form-group">
    <label for="${control.id}">${localize(name)}</label>
    <div class="form-fields">${control}</div>
    <p class="hint">${localize(hint)}</p>
  </div>`;
}

function menuButton(menu) {
  const button = html`<button type="button" data-key="${menu.namespace}.${menu.key}">
    <i class="${menu.icon}" aria-hidden="true"></i>${localize(menu.label)}
  </button>`;
  button.addEventListener("click", () => new menu.type().render({ force: true }));
  return button;
}

function field({ id, namespace, key, type, choices }) {
  const value = game.settings.get(namespace, key);
  if (type === Boolean)
    return Object.assign(html`<input type="checkbox" name="${id}" />`, { checked: value });
  if (!choices)
    return html`<input type="${type === Number ? "number" : "text"}" name="${id}" value="${value}" />`;
  const select = html`<select name="${id}"></select>`;
  select.append(...Object.entries(choices).map(([choice, label]) => new Option(localize(label), choice)));
  return Object.assign(select, { value });
}

/** The window in which a user changes the settings of modules. */
export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings", icon: "fa-solid fa-gears", contentClasses: ["standard-form"] },
    position: { width: 620 },
    form: { handler: SettingsConfig.#save, closeOnSubmit: true },
  };

  static async #save(_event, _form, { object }) {
    for (const [id, value] of Object.entries(object)) {
      const { namespace, key } = game.settings.settings.get(id);
      await game.settings.set(namespace, key, value);
    }
  }

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus].filter(([, menu]) => isGM || !menu.restricted);
    const settings = [...game.settings.settings].filter(([, s]) => s.config && (isGM || s.scope !== "world"));
    return [
      ...menus.map(([id, menu]) => group(id, menu, menuButton(menu))),
      ...settings.map(([id, setting]) => group(id, setting, field(setting))),
      html`<footer class="form-footer"><button type="submit">Save Changes</button></footer>`,
    ];
  }

  _replaceHTML(groups, content) {
    content.replaceChildren(...groups);
  }
}
