// Builds the pages into out/ and the program into dist/. Name `pages`, `viewer` or `program` to build just
// that. The offline viewer, dist/viewer.html, is also one of the pages.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { ensureInstalled, root, run } from "./steps.mjs";

ensureInstalled();
const { build } = await import("esbuild");
const { buildViewer } = await import("./build-viewer.mjs");
/** The entries of the full program, which the entry and the hook load without bundling them. */
const PARTS = { program: "server/hosts/cli/cli.ts", "on-demand": "server/hosts/hook/on-demand.ts" };
/** In dist/, for the parser and its grammars. */
const WASM_FOLDER = "wasm";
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
      "@secretlint/profiler": "./server/sharing/scan/no-profiler.ts",
    },
  };
  const { metafile } = await build({
    ...shared,
    entryPoints: PARTS,
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
    format: "esm",
    splitting: true,
    define: { WASM_FOLDER: JSON.stringify(WASM_FOLDER) },
    metafile: true,
    banner: {
      js: `import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);`,
    },
  });
  copyWasmFiles();
  // The hook is a bundle of its own, run from cached bytecode.
  const hook = await build({
    ...shared,
    entryPoints: ["server/hosts/hook/hook.ts"],
    entryNames: "hook-[hash]",
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    metafile: true,
    plugins: [plainBuiltIns(), onDemandThroughEntry()],
  });
  const [[hookFile, { inputs }]] = Object.entries(hook.metafile.outputs);
  // One stray import of a schema slows every tool call by half of Node's start. The generic hook uses zod/mini.
  if (inputs["node_modules/zod/v4/classic/schemas.js"]) throw new Error("The hook must not import zod.");
  const hookBundle = path.basename(hookFile);
  await build({
    ...shared,
    entryPoints: ["server/main.ts"],
    outfile: "dist/holdpoint.cjs",
    format: "cjs",
    banner: { js: "#!/usr/bin/env node" },
    define: { HOOK_BUNDLE: JSON.stringify(hookBundle) },
    plugins: [plainBuiltIns(), partsLeftOut()],
  });
  fs.chmodSync(path.join(root, "dist/holdpoint.cjs"), 0o755);
  fs.cpSync(path.join(root, "server/evidence/runners/injected"), path.join(root, "dist/injected"), { recursive: true });
  // Old chunks go last, since hooks may be calling the program while it is rebuilt.
  for (const name of fs.readdirSync(path.join(root, "dist"))) {
    const isOld = name.endsWith(".mjs")
      ? !metafile.outputs[`dist/${name}`]
      : name.startsWith("hook-") && !name.startsWith(hookBundle);
    if (isOld) fs.rmSync(path.join(root, "dist", name), { force: true });
  }
}

function copyWasmFiles() {
  const require = createRequire(import.meta.url);
  const folder = path.join(root, "dist", WASM_FOLDER);
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, specifier] of Object.entries(require("../server/evidence/syntax/languages/wasm-files.json"))) {
    fs.copyFileSync(require.resolve(specifier), path.join(folder, `${name}.wasm`));
  }
}

/** The file that an import of our own source names. */
function sourceFile(specifier, folder) {
  return `${path.resolve(
    folder,
    specifier.replace(/^@/, () => root),
  )}.ts`;
}

function partsLeftOut() {
  return {
    name: "parts-left-out",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^(\.|@\/)/ }, ({ path: specifier, resolveDir }) => {
        const name = Object.keys(PARTS).find(
          (part) => path.join(root, PARTS[part]) === sourceFile(specifier, resolveDir),
        );
        return name ? { path: `./${name}.mjs`, external: true } : undefined;
      }),
  };
}

/** Bytecode cannot `import()`, so the entry lends it `loadOnDemand`, and a module with a `then` stands in. */
function onDemandThroughEntry() {
  const standIn = "data:text/javascript,export const then = (use, fail) => loadOnDemand().then(use, fail)";
  const list = path.join(root, PARTS["on-demand"]);
  const exported = [...fs.readFileSync(list, "utf8").matchAll(/ from "(.+)"/g)];
  const files = new Set(exported.map(([, specifier]) => sourceFile(specifier, path.dirname(list))));
  return {
    name: "on-demand-through-entry",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^(\.|@\/)/ }, ({ path: specifier, resolveDir, kind }) =>
        kind === "dynamic-import" && files.has(sourceFile(specifier, resolveDir))
          ? bundler.resolve(standIn, { kind, resolveDir: root })
          : undefined,
      ),
  };
}

/** Otherwise each file that imports `fs` or `path` copies all its properties as it loads, which a hook can feel. */
function plainBuiltIns() {
  const namespace = "built-in";
  return {
    name: "plain-built-ins",
    setup(bundler) {
      bundler.onResolve({ filter: /^node:(fs|path|os|vm)$/ }, ({ path: name, kind }) =>
        kind === "import-statement" ? { path: name, namespace } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace }, ({ path: name }) => ({
        contents: `export default require("${name}")`,
      }));
    },
  };
}
