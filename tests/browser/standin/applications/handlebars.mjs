/** Templates, Foundry's helpers for them, and the mixin that renders an application from them. */
/* global Handlebars */
import { track } from "../client/activity.mjs";
import { parse } from "../common/html.mjs";
import { fail } from "../common/strict.mjs";
import { escapeHTML } from "../common/utils.mjs";

const PROTOTYPE_ACCESS = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };

function selectOptions(
  choices,
  { hash: { selected, blank, localize, valueAttr = "value", labelAttr = "label" } },
) {
  const option = (value, label) => {
    const text = escapeHTML(localize ? game.i18n.localize(label) : label);
    const mark = [selected].flat().map(String).includes(String(value)) ? " selected" : "";
    return `<option value="${escapeHTML(value)}"${mark}>${text}</option>`;
  };
  const options = Object.entries(choices).map(([key, choice]) =>
    typeof choice === "object" ? option(choice[valueAttr] ?? key, choice[labelAttr]) : option(key, choice),
  );
  return new Handlebars.SafeString([blank === undefined ? "" : option("", blank), ...options].join(""));
}

Handlebars.registerHelper({
  localize(key, ...rest) {
    const { hash = {} } = rest.at(-1) ?? {};
    return Object.keys(hash).length ? game.i18n.format(String(key), hash) : game.i18n.localize(String(key));
  },
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  concat: (...values) => new Handlebars.SafeString(values.slice(0, -1).join("")),
  ifThen: (test, yes, no) => (test ? yes : no),
  numberFormat: (value, { hash: { decimals = 0, sign } }) =>
    (sign && value >= 0 ? "+" : "") + Number(value).toFixed(decimals),
  selectOptions,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  lte: (a, b) => a <= b,
  gte: (a, b) => a >= b,
  not: (value) => !value,
  and: (...values) => values.slice(0, -1).every(Boolean),
  or: (...values) => values.slice(0, -1).some(Boolean),
});

async function compile(path, name) {
  const response = await fetch(path);
  if (!response.ok) fail(`there is no template ${path}`);
  Handlebars.registerPartial(name, Handlebars.compile(await response.text()));
  return Handlebars.partials[name];
}

export async function getTemplate(path, name = path) {
  return Handlebars.partials[name] ?? track(compile(path, name));
}

/** Takes paths, or an object of paths by the name that each partial is to have. */
export function loadTemplates(paths) {
  const named = Array.isArray(paths) ? paths.map((path) => [path, path]) : Object.entries(paths);
  return Promise.all(named.map(([name, path]) => getTemplate(path, name)));
}

export async function renderTemplate(path, data = {}) {
  return (await getTemplate(path))(data, PROTOTYPE_ACCESS);
}

/** Foundry restores the scroll positions that a part lists, and the focus if it has an id or a name. */
function replacePart(prior, element, { scrollable = [] }) {
  const within = (root, selector) => (selector ? root.querySelector(selector) : root);
  const scrolled = scrollable.map((selector) => [selector, within(prior, selector)?.scrollTop ?? 0]);
  const focus = prior.querySelector(":focus");
  prior.replaceWith(element);
  for (const [selector, top] of scrolled) within(element, selector)?.scrollTo({ top });
  if (focus?.id) element.querySelector(`#${CSS.escape(focus.id)}`)?.focus();
  else if (focus?.name) element.querySelector(`${focus.tagName}[name="${focus.name}"]`)?.focus();
}

export function HandlebarsApplicationMixin(Base) {
  return class HandlebarsApplication extends Base {
    static PARTS = {};

    parts = {};

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      options.parts ??= Object.keys(this.constructor.PARTS);
    }

    async _preparePartContext(partId, context) {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const id of options.parts) {
        const { template, templates = [], classes = [] } = this.constructor.PARTS[id];
        await loadTemplates(templates);
        const roots = parse(
          await renderTemplate(template, await this._preparePartContext(id, context, options)),
        );
        if (roots.length !== 1) fail(`the part "${id}" must render a single element`);
        roots[0].dataset.applicationPart = id;
        roots[0].classList.add(...classes);
        rendered[id] = roots[0];
      }
      return rendered;
    }

    _replaceHTML(rendered, content, options) {
      for (const [id, element] of Object.entries(rendered)) {
        const prior = content.querySelector(`[data-application-part="${id}"]`);
        if (prior) replacePart(prior, element, this.constructor.PARTS[id]);
        else content.append(element);
        this.parts[id] = element;
        this._attachPartListeners(id, element, options);
      }
    }

    _attachPartListeners() {}

    async _onFirstRender(context, options) {
      await super._onFirstRender(context, options);
      this.element.querySelector("[autofocus]")?.focus();
    }
  };
}
