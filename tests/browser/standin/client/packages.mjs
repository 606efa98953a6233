/** Loads what the manifest of a module or a game system lists. */
import { html } from "../common/html.mjs";
import { addTranslations } from "./i18n.mjs";

export const fetchJson = async (path) => (await fetch(path)).json();

function append(element) {
  // The browser logs a file that fails, and that fails the test.
  return new Promise((done) => document.head.append(Object.assign(element, { onload: done, onerror: done })));
}

export function loadScript(src) {
  return append(Object.assign(document.createElement("script"), { src }));
}

export async function loadPackage(folder, { scripts = [], esmodules = [], styles = [], languages = [] }) {
  const strings = languages
    .filter(({ lang }) => lang === "en")
    .map(({ path }) => fetchJson(`${folder}/${path}`));
  await Promise.all([
    ...scripts.map((path) => loadScript(`${folder}/${path}`)),
    ...esmodules.map((path) => import(new URL(`${folder}/${path}`, document.baseURI))),
    ...styles.map((style) => append(html`<link rel="stylesheet" href="${folder}/${style.src ?? style}" />`)),
  ]);
  (await Promise.all(strings)).forEach(addTranslations);
}
