/** Runs every check that suits this world, and words the outcome as a report. */

import { ID } from "../base/flags.mjs";
import { t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { NotChecked } from "./check.mjs";
import { dnd4e } from "./dnd4e-checks.mjs";
import { foundryChecks } from "./foundry-checks.mjs";
import { gurps } from "./gurps-checks.mjs";
import { withScratch } from "./scratch.mjs";

/** @typedef {{outcome: "failed" | "skipped" | "passed", label: string, detail: string}} Result */

/** @type {Record<string, WoundLedger.Suite>} */
const SUITES = { dnd4e, gurps };

/** @type {Promise<Result[]> | null} */
let underWay = null;

/** Two runs would clear away each other's scratch documents, so a second one joins the first. */
export function runChecks() {
  underWay ??= runEveryCheck().finally(() => (underWay = null));
  return underWay;
}

/** @returns {Promise<Result[]>} */
async function runEveryCheck() {
  const { source = {}, checks = [] } = SUITES[game.system.id] ?? {};
  /** @type {Result[]} */
  const results = [];
  const whole = await resultOf(t("SelfTest.Checks.scratch"), () =>
    withScratch(source, async (scratch) => {
      for (const { name, data, run } of [...foundryChecks, ...checks])
        results.push(await resultOf(t(`SelfTest.Checks.${name}`, data), () => run(scratch)));
    }),
  );
  return [whole, ...results];
}

/** @param {Result[]} results */
export function summaryOf(results) {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { outcome } of results) counts[outcome]++;
  return t("SelfTest.Summary", counts);
}

/**
 * Plain text for a bug report. It names no user, creature or host, and holds no token.
 * @param {Result[]} results
 */
export function reportOf(results) {
  const modules = game.modules.filter(({ active, id }) => active && id !== ID);
  const surroundings = t("SelfTest.Surroundings", {
    version: game.modules.get(ID).version,
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    modules: modules.map(({ id, version }) => `${id} ${version}`).join(", ") || "-",
    browser: navigator.userAgent,
    page: `${location.protocol} isSecureContext=${isSecureContext}`,
    link: ledger.status,
  });
  const lines = results.map(({ outcome, label, detail }) =>
    [`[${t(`SelfTest.Outcome.${outcome}`)}] ${label}`, detail].filter(Boolean).join(": "),
  );
  return [surroundings, "", summaryOf(results), ...lines].join("\n");
}

/**
 * @param {string} label
 * @param {() => unknown} run
 * @returns {Promise<Result>}
 */
async function resultOf(label, run) {
  try {
    await run();
    return { outcome: "passed", label, detail: "" };
  } catch (error) {
    const detail = error instanceof Error ? error.message : String(error);
    return { outcome: error instanceof NotChecked ? "skipped" : "failed", label, detail };
  }
}
