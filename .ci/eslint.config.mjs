import tscompat from "@koddsson/eslint-plugin-tscompat";
import parser from "@typescript-eslint/parser";

export default [{
  files: ["site/**/*.js"],
  plugins: { tscompat },
  rules: { "tscompat/tscompat": ["error", { browserslist: process.env.BROWSERSLIST.split(", ") }] },
  languageOptions: { parser, parserOptions: { project: "jsconfig.json" } },
}];
