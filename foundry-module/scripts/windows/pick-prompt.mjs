import { template } from "../base/text.mjs";
import { listenForPicks, openChoices } from "./picks.mjs";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** One window for all of a user's open choices. It is not modal, and closing it loses nothing. */
class PickPrompt extends HandlebarsApplicationMixin(ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-prompt",
    classes: ["wound-ledger"],
    window: { title: "WOUNDLEDGER.Picks.Title", icon: "fa-solid fa-list-check" },
    position: { width: 340, top: 80 },
  };

  /** @override */
  static PARTS = { picks: { template: template("prompt"), scrollable: [""] } };

  /** @override */
  async _prepareContext() {
    return /** @type {{}} */ ({ choices: mine() });
  }

  /** @override */
  async _onRender() {
    listenForPicks(this.element);
  }
}

export function startPrompt() {
  const prompt = new PickPrompt();
  /** @type {WoundLedger.OpenChoice[]} */
  let shown = [];
  const refresh = () => {
    const choices = mine();
    if (JSON.stringify(choices) === JSON.stringify(shown)) return;
    // A prompt that was put away comes back only for a new choice.
    const isNew = choices.some(({ key }) => !shown.some((old) => old.key === key));
    shown = choices;
    if (choices.length) prompt.render({ force: isNew });
    else prompt.close({ animate: false });
  };
  const hooks = /** @type {const} */ ([
    "updateActor",
    "userConnected",
    "woundLedger.queue",
    "woundLedger.status",
    "woundLedger.suspense",
    "woundLedger.update",
  ]);
  for (const hook of hooks) Hooks.on(hook, refresh);
  refresh();
}

/** A GM is asked only when no player who could answer is there. The card lets them answer any. */
function mine() {
  return openChoices().filter(({ isAttended }) => !game.user.isGM || !isAttended);
}
