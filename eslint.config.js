// @ts-check
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

const WEB = "services/sonna/gateway/web";

/** Scripts that are neither linted nor type-checked, by folder. Names leave this list; none joins it. */
const UNCHECKED = {
  chat: `
    adding checklist family frame hearing home key main memory message-box outbox proof reveal sheet start talk
    ticks transcript trouble`,
  console: `
    alerts calls channel-form comments controls cues format home latency ledger main progress said script-fields
    session slider tabs title-bar turn-list voice-fields waterfall widgets words`,
  shared: `
    api characters dom player stream`,
  stage: `
    captions claims comments finale gifts main options problems reader seats show`,
};

/**
 * TypeScript cannot be told to pass over a file that a checked one imports, so it checks only those that ask.
 * @type {import("eslint").Rule.RuleModule}
 */
const asksForTypes = {
  create: (context) => ({
    Program() {
      if (context.sourceCode.lines[0] !== "// @ts-check") {
        context.report({ loc: { line: 1, column: 0 }, message: "Begin the file with the line: // @ts-check" });
      }
    },
  }),
};

export default defineConfig(
  globalIgnores([".venv*/", "dist/"]),
  globalIgnores(
    Object.entries(UNCHECKED).map(([folder, names]) => `${WEB}/${folder}/{${names.trim().split(/\s+/)}}.js`),
  ),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { sonna: { rules: { "ts-check": asksForTypes } } },
    rules: {
      "sonna/ts-check": "error",
      eqeqeq: "error",
      "no-irregular-whitespace": ["error", { skipTemplates: true, skipRegExps: true }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with shared/dom.js, so that text stays text.",
        })),
      ],
    },
  },
);
