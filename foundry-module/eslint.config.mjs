import js from "@eslint/js";
import globals from "globals";

const FOUNDRY =
  "foundry game canvas ui CONFIG CONST Hooks PIXI Actor ChatMessage Roll User fromUuid fromUuidSync";
const foundryGlobals = Object.fromEntries(FOUNDRY.split(" ").map((name) => [name, "readonly"]));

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
    rules: {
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
