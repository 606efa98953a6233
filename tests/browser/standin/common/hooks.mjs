import { removed } from "./setup.mjs";
import { refuse, strict } from "./strict.mjs";

const DOCUMENTS = "ActiveEffect|Actor|ChatMessage|Combat|Combatant|Item|Scene|Setting|Token|User";

/** The hooks that the stand-in calls. A name with a dot in it belongs to a package. */
const KNOWN = [
  /^(init|i18nInit|setup|ready|canvasInit|canvasReady|canvasTearDown|canvasPan)$/,
  /^(userConnected|updateWorldTime|getSceneControlButtons|modifyTokenAttribute|applyActiveEffect)$/,
  /^(draw|refresh|destroy|hover|control|target)Token$/,
  /^combat(Start|Turn|Round|TurnChange)$/,
  /^(render|close)(?!ChatMessage$)[A-Z]\w+$/,
  new RegExp(`^(create|update|delete|preCreate|preUpdate|preDelete)(${DOCUMENTS})$`),
  /^gurps(init|ready)$/,
  /\./,
];

const events = {};
let lastId = 0;

function listeners(hook) {
  return removed.has(`hook:${hook}`) ? [] : [...(events[hook] ?? [])];
}

/** Like Foundry, carries on after a listener throws. */
function notify(listener, args) {
  if (listener.once) Hooks.off(listener.hook, listener.id);
  try {
    return listener.fn(...args);
  } catch (error) {
    Hooks.onError(listener.hook, error);
    return undefined;
  }
}

export const Hooks = strict("Hooks", {
  events,

  on(hook, fn, { once = false } = {}) {
    if (!KNOWN.some((pattern) => pattern.test(hook))) refuse(`nothing calls the hook "${hook}"`);
    (events[hook] ??= []).push({ hook, fn, once, id: ++lastId });
    return lastId;
  },

  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),

  off(hook, fnOrId) {
    events[hook] = (events[hook] ?? []).filter(({ id, fn }) => id !== fnOrId && fn !== fnOrId);
  },

  /** Stops at the first listener that returns false. */
  call: (hook, ...args) => listeners(hook).every((listener) => notify(listener, args) !== false),

  callAll(hook, ...args) {
    for (const listener of listeners(hook)) notify(listener, args);
    return true;
  },

  onError(location, error) {
    console.error(`Error in ${location}: ${error.stack}`);
  },
});
