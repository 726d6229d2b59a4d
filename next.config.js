/** The diff library can load any of these, and is set to use none. */
const UNUSED = [
  "@pierre/highlights/themes/loader",
  "@pierre/theming/themes",
  "shiki/engine/javascript",
  "shiki/engine/oniguruma",
  "shiki/langs",
  "shiki/wasm",
];

/** @type {import("next").NextConfig} */
module.exports = {
  // The pages are static files; one small Node program serves them beside the socket.
  output: "export",
  trailingSlash: true,
  turbopack: {
    resolveAlias: Object.fromEntries(UNUSED.map((name) => [name, "./components/panels/diff/unused-highlighters.ts"])),
  },
  devIndicators: false,
  // `npm run typecheck` covers the whole source.
  typescript: { ignoreBuildErrors: true },
};
