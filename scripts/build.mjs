// Builds the pages into out/ and the program into dist/. Name `pages`, `viewer` or `program` to build just
// that. The offline viewer, dist/viewer.html, is also one of the pages.
import fs from "node:fs";
import path from "node:path";
import { ensureInstalled, root, run } from "./steps.mjs";

ensureInstalled();
const { build } = await import("esbuild");
const { buildViewer } = await import("./build-viewer.mjs");
const only = process.argv[2];

if (!only || only === "program") await buildProgram();
if (only !== "program") await buildViewer();
if (!only || only === "pages") run(process.execPath, ["node_modules/next/dist/bin/next", "build"]);

async function buildProgram() {
  const shared = {
    absWorkingDir: root,
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["koffi"],
    alias: {
      // Its main build loads its parts in a way that cannot be bundled.
      "jsonc-parser": "jsonc-parser/lib/esm/main.js",
      "@secretlint/profiler": "./server/scan/no-profiler.ts",
    },
  };
  const { metafile } = await build({
    ...shared,
    entryPoints: { program: "server/cli/program.ts" },
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
    format: "esm",
    splitting: true,
    metafile: true,
    banner: {
      js: `import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);`,
    },
  });
  // The entry holds the hook alone, as CommonJS, which starts sooner. It loads the rest on demand.
  const loadProgramLater = {
    name: "load-program-later",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^@\/server\/cli\/program$/ }, () => ({ path: "./program.mjs", external: true })),
  };
  await build({
    ...shared,
    entryPoints: ["server/main.ts"],
    outfile: "dist/holdpoint.cjs",
    format: "cjs",
    banner: { js: "#!/usr/bin/env node" },
    plugins: [loadProgramLater],
  });
  fs.chmodSync(path.join(root, "dist/holdpoint.cjs"), 0o755);
  // Old chunks go last, since hooks may be calling the program while it is rebuilt.
  for (const name of fs.readdirSync(path.join(root, "dist"))) {
    if (name.endsWith(".mjs") && !metafile.outputs[`dist/${name}`]) fs.rmSync(path.join(root, "dist", name));
  }
}
