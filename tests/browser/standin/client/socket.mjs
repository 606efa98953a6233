/**
 * `game.socket`: messages between clients, relayed by the server, which names the sender.
 * They go to every other tab, or to those of the users listed as `recipients`.
 */
import { fail, strict } from "../common/strict.mjs";
import { on, send } from "./connection.mjs";

const listeners = new Map();

on("relay", ({ channel, data, sender }) => {
  for (const listener of listeners.get(channel) ?? []) listener(data, sender);
});

export const socket = strict("game.socket", {
  connected: true,

  on(channel, listener) {
    listeners.set(channel, [...(listeners.get(channel) ?? []), listener]);
  },

  off(channel, listener) {
    const others = (listeners.get(channel) ?? []).filter((other) => listener && other !== listener);
    listeners.set(channel, others);
  },

  emit(channel, data, { recipients } = {}) {
    const [kind, id] = channel.split(".");
    const declared = kind === "system" ? id === game.system.id : game.modules.get(id)?.socket;
    if (!declared) fail(`no manifest asks for the socket "${channel}"`);
    send({ kind: "relay", channel, data, recipients });
  },
});
