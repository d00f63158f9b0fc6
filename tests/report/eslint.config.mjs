import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    // The page joins these files into one script.
    files: ["host-tools/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      // The script is a module, so its names do not collide with the window's.
      "no-redeclare": ["error", { builtinGlobals: false }],
      // Users' names must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }],
    },
  },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
