/**
 * An imitation of Dice So Nice, as its older releases behave. Dice stay in the air until a test lands them,
 * and a wait for dice that it does not show never ends.
 */
/* global standin */
const table = { isEnabled: true, inTheAir: [], land };
const waits = [];

function throwDice(message, rolls) {
  if (!game.dice3d || !message.isContentVisible || !rolls.some(({ dice }) => dice.length)) return false;
  const faces = rolls.flatMap(({ dice }) =>
    dice.flatMap(({ results }) => results.map(({ result }) => result)),
  );
  if (table.isEnabled) table.inTheAir.push({ id: message.id, user: message.author.name, faces });
  return table.isEnabled;
}

const hidden = new Set();

function land() {
  const landed = table.inTheAir.splice(0);
  for (const { id } of landed) {
    hidden.delete(id);
    document.querySelector(`[data-message-id="${id}"]`)?.style.removeProperty("display");
    Hooks.callAll("diceSoNiceRollComplete", id);
    for (const wait of waits) if (wait.id === id) wait.resolve(true);
  }
  return landed;
}

Hooks.on(
  "createChatMessage",
  (message) => void (throwDice(message, message.rolls) && hidden.add(message.id)),
);

Hooks.on("renderChatMessageHTML", (message, html) => {
  if (hidden.has(message.id)) html.style.display = "none";
});

Hooks.on("preUpdateChatMessage", (message, changes, options) => {
  if ("rolls" in changes) options.dsnIndexAddedRoll = message.rolls.length;
});

Hooks.on("updateChatMessage", (message, changes, options) => {
  if ("rolls" in changes) throwDice(message, message.rolls.slice(options.dsnIndexAddedRoll));
});

Hooks.once("ready", () => {
  standin.dice = table;
  game.dice3d = {
    waitFor3DAnimationByMessageID: (id) =>
      new Promise((resolve) => (table.isEnabled ? waits.push({ id, resolve }) : resolve(true))),
  };
});
