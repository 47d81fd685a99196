import js from "@eslint/js";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
// A missing import of one of these would pass for the window's own.
const WINDOW_NAMES = ["close", "event", "find", "focus", "length", "name", "open", "status", "stop", "top"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { "import-x": importX },
    rules: {
      "import-x/named": "error",
      "import-x/no-unresolved": "error",
      "no-empty": ["error", { allowEmptyCatch: true }],
      "no-restricted-globals": ["error", ...WINDOW_NAMES],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Build it with el(), so that text stays text." })),
      ],
    },
  },
];
