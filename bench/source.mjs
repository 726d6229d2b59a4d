import { createRequire } from "node:module";
import { buildSync } from "esbuild";
import { root } from "../scripts/steps.mjs";

/** The exports of some of the product's own files, for what no command offers on its own. */
export function loadSource(...files) {
  const contents = files.map((file) => `export * from "./${file}";`).join("\n");
  const options = { bundle: true, platform: "node", external: ["koffi"], write: false };
  const [{ text }] = buildSync({ stdin: { contents, resolveDir: root }, ...options }).outputFiles;
  const module = { exports: {} };
  // oxlint-disable-next-line no-implied-eval -- the bundle is our own source
  new Function("module", "require", text)(module, createRequire(import.meta.url));
  return module.exports;
}
