// A browser that lacks one of these has no use for it.
const harmless = ["properties.resize", "properties.-webkit-tap-highlight-color", "at-rules.page"];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: { "plugin/browser-compat": [true, { allow: { partialImplementation: true, features: harmless } }] },
};
