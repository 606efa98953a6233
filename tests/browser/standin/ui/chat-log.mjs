import { Hooks } from "../common/hooks.mjs";
import { html, parse } from "../common/html.mjs";
import { strict } from "../common/strict.mjs";
import { written } from "../documents/database.mjs";

const log = document.querySelector("#chat .chat-log");
const shown = (message) => log.querySelector(`[data-message-id="${message.id}"]`);

function rollBox({ formula, total }) {
  return html`<div class="dice-roll">
    <div class="dice-formula">${formula}</div>
    <h4 class="dice-total">${total}</h4>
  </div>`;
}

/** Rolls are drawn only for a message that brings no markup of its own. */
function renderMessage(message) {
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
  if (message.isContentVisible) {
    element.querySelector(".flavor-text").innerHTML = message.flavor;
    if (message.isRoll && !parse(message.content).length) content.append(...message.rolls.map(rollBox));
    else content.innerHTML = message.content;
  } else content.append(rollBox({ formula: "???", total: "?" }));
  Hooks.callAll("renderChatMessageHTML", message, element, { message: message.toObject(), user: game.user });
  return element;
}

export const chat = strict("ui.chat", {
  element: log.parentElement,

  async render() {
    log.replaceChildren(...game.messages.filter((message) => message.visible).map(renderMessage));
    chat.scrollBottom();
  },

  async updateMessage(message) {
    if (!message.visible) shown(message)?.remove();
    else if (shown(message)) shown(message).replaceWith(renderMessage(message));
    else log.append(renderMessage(message));
  },

  scrollBottom: () => log.scrollTo({ top: log.scrollHeight }),
});

written.addEventListener("ChatMessage", ({ detail: { action, document: message } }) => {
  if (action === "delete") shown(message)?.remove();
  else chat.updateMessage(message);
  if (action === "create") chat.scrollBottom();
});
