import { track } from "../client/activity.mjs";
import { Hooks } from "../common/hooks.mjs";
import { html, parse } from "../common/html.mjs";
import { strict } from "../common/strict.mjs";
import { Semaphore } from "../common/utils.mjs";
import { written } from "../documents/database.mjs";

const log = document.querySelector("#chat .chat-log");
const shown = (message) => log.querySelector(`[data-message-id="${message.id}"]`);

/** Drawing a roll takes time, and messages keep their order. */
const drawing = new Semaphore(1);
const inOrder = (work) => track(drawing.add(work));

/** Rolls are drawn only for a message that brings no markup of its own. */
async function renderMessage(message) {
  await null; // Foundry awaits a template, so the hooks of the write come first.
  const names = message.whisper.map((id) => game.users.get(id).name).join(", ");
  const kinds = [names && "whisper", message.blind && "blind"].filter(Boolean).join(" ");
  const element = html`<li class="chat-message message flexcol ${kinds}" data-message-id="${message.id}">
    <header class="message-header">
      <h4 class="message-sender">${message.isContentVisible ? message.alias : message.author.name}</h4>
      <span class="whisper-to">${names && `To: ${names}`}</span>
      <span class="flavor-text"></span>
    </header>
    <div class="message-content"></div>
  </li>`;
  const content = element.lastElementChild;
  const isPrivate = !message.isContentVisible;
  if (!isPrivate) element.querySelector(".flavor-text").innerHTML = message.flavor;
  if (isPrivate || (message.isRoll && !parse(message.content).length))
    content.innerHTML = (await Promise.all(message.rolls.map((roll) => roll.render({ isPrivate })))).join("");
  else content.innerHTML = message.content;
  const data = { message: message.toObject(), user: game.user, author: message.author };
  Hooks.callAll("renderChatMessageHTML", message, element, data);
  // The deprecated twin, which the gurps system still listens to.
  if ("jQuery" in globalThis) Hooks.callAll("renderChatMessage", message, globalThis.jQuery(element), data);
  return element;
}

async function show(message) {
  const element = message.visible && game.messages.has(message.id) && (await renderMessage(message));
  if (!element) shown(message)?.remove();
  else if (shown(message)) shown(message).replaceWith(element);
  else log.append(element);
}

export const chat = strict("ui.chat", {
  element: log.parentElement,

  async render() {
    log.replaceChildren();
    await Promise.all(game.messages.map(chat.updateMessage));
    chat.scrollBottom();
    Hooks.callAll("renderChatLog", chat, chat.element, {}, {});
  },

  updateMessage: (message) => inOrder(() => show(message)),

  scrollBottom: () => log.scrollTo({ top: log.scrollHeight }),
});

written.addEventListener("ChatMessage", async ({ detail: { action, document: message } }) => {
  await chat.updateMessage(message);
  if (action === "create") chat.scrollBottom();
});
