import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["app/page/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    files: ["app/page/*.mjs", "tests/page/*.js"],
    languageOptions: { globals: { ...globals.node, document: "readonly" } },
  },
];
