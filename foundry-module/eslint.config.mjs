import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import importX from "eslint-plugin-import-x";
import globals from "globals";

const FOUNDRY =
  "foundry game canvas ui CONFIG CONST Hooks PIXI Actor ChatMessage Roll User fromUuid fromUuidSync";
const foundryGlobals = Object.fromEntries(FOUNDRY.split(" ").map((name) => [name, "readonly"]));

/** The folders of the module, lowest first. Each may import only from those before it. */
const LAYERS = "base figure bridge queue apply capture windows controls systems self-test".split(" ");
const SCRIPTS = fileURLToPath(new URL("scripts", import.meta.url));
const zones = LAYERS.map((layer, index) => ({
  target: layer,
  from: ".",
  except: LAYERS.slice(0, index + 1),
  message: `The layers, lowest first, are ${LAYERS.join(", ")}.`,
}));

/** Foundry is often served over plain http, where these do not exist. */
const SECURE_CONTEXT_ONLY = ["crypto.randomUUID", "crypto.subtle", "navigator.clipboard", "navigator.locks"];

export default [
  { ignores: ["**/node_modules/", ".*/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["foundry-module/**", "tests/**"], languageOptions: { globals: foundryGlobals } },
  {
    files: ["foundry-module/scripts/**"],
    plugins: { "import-x": importX },
    rules: {
      "import-x/no-cycle": "error",
      "import-x/no-restricted-paths": ["error", { basePath: SCRIPTS, zones }],
      "no-restricted-properties": [
        "error",
        ...SECURE_CONTEXT_ONLY.map((name) => name.split(".")).map(([object, property]) => ({
          object,
          property,
        })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[value='renderChatMessage']", message: "Deprecated: use renderChatMessageHTML." },
      ],
    },
  },
];
