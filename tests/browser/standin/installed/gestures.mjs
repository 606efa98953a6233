/** What a user's hand does in a real game system's windows and messages. */
import { native } from "../client/activity.mjs";

const PATIENCE_MS = 20_000;

/** After an error in the system, what is waited for will not come. */
let failure;
window.addEventListener("unhandledrejection", ({ reason }) => (failure ??= reason));

export async function until(find) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline && !failure;) {
    const found = find();
    if (found) return found;
    await new Promise((resolve) => native.setTimeout(resolve, 5));
  }
  throw failure ?? new Error(`This never came about: ${find}`);
}

export async function click(selector) {
  (await until(() => document.querySelector(selector))).click();
}

/** The selector of something on a message in the chat log. */
export const onMessage = ({ id }, selector = "") => `#chat [data-message-id="${id}"] ${selector}`;

/** Resolves to the next message of this user that passes the test, once the gesture has posted it. */
export async function posted(gesture, test = () => true) {
  const known = new Set(game.messages.keys());
  await gesture();
  return until(() => game.messages.find((each) => !known.has(each.id) && each.isAuthor && test(each)));
}

/** Rolls under a mode of the chat's own menu: public, gm, blind or self. */
export async function inMode(mode, work) {
  const isV13 = game.release.generation === 13;
  const key = isV13 ? "rollMode" : "messageMode";
  const before = game.settings.get("core", key);
  await game.settings.set("core", key, isV13 ? `${mode}roll` : mode);
  return work().finally(() => game.settings.set("core", key, before));
}

/** Does some work while just these tokens are targeted. */
export async function targeting(tokens, work) {
  const before = [...game.user.targets];
  const target = (list) => {
    game.user.targets.clear();
    for (const token of list) token.setTarget(true, { releaseOthers: false });
  };
  target(tokens);
  return work().finally(() => target(before));
}
