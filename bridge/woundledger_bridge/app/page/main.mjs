/** Wires the bridge's page, and keeps it current. */

import { showCampaigns, wireCampaigns } from "./campaigns.mjs";
import { ask, connect } from "./control.mjs";
import { byId, onClick, reporting } from "./dom.mjs";
import { showRequests, showWorlds } from "./worlds.mjs";

const AWAY = {
  stopped: [
    "Not running",
    "Wound Ledger has stopped",
    "Open it again to carry on. Foundry keeps what happens meanwhile.",
  ],
  refused: [
    "Locked",
    "Open Wound Ledger to see this page",
    "Only you can read it, so its address alone is not enough. Opening Wound Ledger again brings you here.",
  ],
};

/** @type {import("./worlds.mjs").Overview} */
let overview;

/** @param {typeof overview} latest */
function show(latest) {
  overview = latest;
  byId("away").hidden = true;
  byId("panels").hidden = false;
  Object.assign(byId("running"), {
    className: "lamp on",
    textContent: `Running, version ${overview.release}`,
  });
  byId("manifest").value = overview.manifest;
  showRequests(overview);
  refresh();
}

/** @param {keyof AWAY} why */
function showAway(why) {
  const [lamp, title, advice] = AWAY[why];
  document.title = "Wound Ledger";
  Object.assign(byId("running"), { className: "lamp", textContent: lamp });
  byId("away").querySelector("h2").textContent = title;
  byId("away").querySelector("p").textContent = advice;
  byId("away").hidden = false;
  byId("panels").hidden = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Fetches what the bridge has to read from files. */
async function refresh() {
  if (byId("panels").hidden) return;
  try {
    const [{ data }] = await Promise.all([ask("settings"), showCampaigns()]);
    showWorlds(overview, data.keys, revoke);
    showModule(data.foundry, data.installed);
    byId("autostart").checked = data.autostart;
  } catch (error) {
    if (!byId("panels").hidden) reporting(byId("worlds"), () => Promise.reject(error));
  }
}

/** @param {import("./worlds.mjs").Key} key */
async function revoke({ digest, world, campaign }) {
  await ask("revoke", { digest }).finally(refresh);
  return { message: `${world || campaign} is no longer paired. Its campaign is kept.` };
}

/**
 * @param {string | null} folder
 * @param {string | null} installed The version that is there.
 */
function showModule(folder, installed) {
  const isCurrent = installed === overview.release;
  let found = "Foundry is not in its usual place. If it is on this computer, name its folder below.";
  if (folder) found = "Foundry was found on this computer.";
  if (installed)
    found = isCurrent ? "The module is installed." : `It has version ${installed} of the module.`;
  byId("foundry-found").textContent = found;
  byId("folder").placeholder = folder ?? "";
  byId("install").textContent = isCurrent ? "Install it again" : "Install the module";
  byId("install").classList.toggle("main", Boolean(folder) && !isCurrent);
}

/** @param {string} folder If it is empty, the usual one. */
async function install(folder) {
  if (folder || byId("folder").placeholder) return ask("install", { folder }).finally(refresh);
  byId("other-ways").open = true;
  byId("folder").focus();
  throw new Error("Name Foundry's User Data folder. It is the one that holds Config, Data and Logs.");
}

/**
 * @param {string} panel
 * @param {string} field
 * @param {() => Promise<{data: string}>} fetch
 */
function fillWhenOpened(panel, field, fetch) {
  const fill = async () => {
    byId(field).value = byId(panel).open ? (await fetch()).data : "";
    byId(field).scrollTop = byId(field).scrollHeight;
  };
  byId(panel).addEventListener("toggle", () => reporting(byId(panel), fill));
}

wireCampaigns();
onClick(byId("install"), () => install(""));
onClick(byId("install-there"), () => install(byId("folder").value.trim()));
onClick(byId("take-requests"), () => ask("take_requests"));
onClick(byId("autostart"), () => ask("autostart", { on: byId("autostart").checked }).finally(refresh));
onClick(byId("quit"), () => ask("quit").catch(() => {}));
fillWhenOpened("by-hand", "pairing-string", () => ask("pairing_string"));
fillWhenOpened("log-panel", "log", () => ask("log"));
for (const button of document.querySelectorAll("button")) {
  const field = button.dataset.copy && byId(button.dataset.copy);
  if (field)
    onClick(button, () => navigator.clipboard.writeText(field.value).then(() => ({ message: "Copied." })));
}
addEventListener("focus", refresh);
// A browser that is given this address with a new key does not load the page again by itself.
addEventListener("hashchange", () => location.reload());
connect(show, showAway);
