/** The campaigns, and what can be done with the ledger that holds them. */

import { ask } from "./control.mjs";
import { byId, confirmed, filled, onClick, redraw, spoken } from "./dom.mjs";

/** @returns {Promise<{name: string, made: string, replaced: boolean}[]>} What the bridge keeps to restore. */
export async function showCampaigns() {
  const { ledger, problem, campaigns, backups } = (await ask("campaigns")).data;
  const empty = campaigns.length ? "" : "There is none yet. A campaign begins when you pair a world.";
  byId("no-campaigns").textContent = problem ?? empty;
  byId("ledger").textContent = ledger ? `The ledger is ${ledger}` : "";
  redraw("campaigns", campaigns, campaigns.map(row));
  return backups;
}

export function wireCampaigns() {
  onClick(byId("back-up"), () => ask("back_up"));
  onClick(byId("verify"), () => ask("verify"));
  onClick(byId("restore"), () => restore().finally(showCampaigns));
  onClick(byId("import"), () => importCampaign().finally(showCampaigns));
  byId("backup").addEventListener("change", offerFile);
}

/** @param {string} campaign */
function row(campaign) {
  const clicks = { replay: () => replay(campaign), export: () => ask("export", { campaign }) };
  return filled("campaign", { name: campaign }, clicks);
}

/** @param {string} campaign */
async function replay(campaign) {
  /** @type {{number: number, name: string, began: string}[]} */
  const fights = (await ask("encounters", { campaign })).data.encounters.reverse();
  const options = fights.map(
    ({ number, name, began }) => new Option(`${name}, ${spoken(began)}`, `${number}`),
  );
  byId("encounter").replaceChildren(...options, new Option("The whole campaign", ""));
  if (!(await confirmed("replay-dialog"))) return undefined;
  const encounter = Number(byId("encounter").value) || null;
  return ask("replay", { campaign, query: { encounter, for_players: byId("audience").value === "players" } });
}

async function restore() {
  const kept = (await showCampaigns()).map(
    ({ name, made, replaced }) =>
      new Option(`${replaced ? "Replaced, as it was on" : "Made on"} ${spoken(made)}`, name),
  );
  byId("backup").replaceChildren(...kept, new Option("A file of my own", ""));
  offerFile();
  if (!(await confirmed("restore-dialog"))) return undefined;
  if (byId("backup").value) return ask("restore", { name: byId("backup").value, kept: true });
  const [file] = byId("backup-file").files;
  return ask("restore", { name: file.name, kept: false }, file);
}

function offerFile() {
  byId("backup-file-label").hidden = byId("backup-file").disabled = Boolean(byId("backup").value);
}

async function importCampaign() {
  if (!(await confirmed("import-dialog"))) return undefined;
  return ask("import", { campaign: byId("import-name").value }, byId("import-file").files[0]);
}
