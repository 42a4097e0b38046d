import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Text from records and links must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    // The static site replaces that one file, so no other may have traffic.
    files: ["**/web/page/**/*.js"],
    ignores: ["**/transport.js"],
    rules: { "no-restricted-globals": ["error", "fetch", "XMLHttpRequest", "WebSocket"] },
  },
  {
    // The board is a widget, and knows nothing of its host.
    files: ["**/web/page/board/*.js"],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex: "^\\.\\./(?!core/dom\\.js$)" }] }] },
  },
];
