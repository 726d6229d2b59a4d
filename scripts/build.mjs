// Builds the pages into out/ and the program into dist/. Name `pages`, `viewer` or `program` to build just
// that. The offline viewer, dist/viewer.html, is also one of the pages.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { ensureInstalled, root, run } from "./steps.mjs";

ensureInstalled();
const { build } = await import("esbuild");
const { buildViewer } = await import("./build-viewer.mjs");
/** What the hook takes from the program's bundle. */
const ON_DEMAND = path.join(root, "server/hosts/hook/on-demand.ts");
/** Large libraries that few commands use. Each gets a file of its own, so that the others need not read it. */
const RARE_LIBRARIES = [
  "@secretlint/core",
  "@secretlint/secretlint-rule-preset-recommend",
  "@socket.io/redis-streams-adapter",
  "chokidar",
  "ioredis",
  "selfsigned",
  "socket.io",
  "web-tree-sitter",
];
/** In dist/, for the parser and its grammars. */
const WASM_FOLDER = "wasm";
const only = process.argv[2];

if (!only || only === "program") await buildProgram();
if (only !== "program") await buildViewer();
if (!only || only === "pages") run(process.execPath, ["node_modules/next/dist/bin/next", "build"]);

async function buildProgram() {
  const program = await bundle("server/hosts/cli/program.ts", {
    plugins: [librariesApart(), withoutProbes()],
    alias: { "@noble/hashes/sha2": "./scripts/native-sha256.mjs" },
  });
  const hook = await bundle("server/hosts/hook/hook.ts", { plugins: [onDemandThroughEntry()] });
  // One stray import of a schema slows every tool call by half of Node's start. The generic hook uses zod/mini.
  if (hook.inputs["node_modules/zod/v4/classic/schemas.js"]) throw new Error("The hook must not import zod.");
  for (const name of RARE_LIBRARIES) await bundle(name, { entryNames: libraryFile(name), supported: {} });
  const entry = await bundle("server/main.ts", {
    entryNames: "holdpoint",
    banner: { js: "#!/usr/bin/env node" },
    define: { HOOK_BUNDLE: JSON.stringify(hook.name), PROGRAM_BUNDLE: JSON.stringify(program.name) },
  });
  // It has no bytecode, and is compiled at every start.
  if (Object.keys(entry.inputs).some((file) => file.startsWith("node_modules/")))
    throw new Error("The entry must import no library. Load the program or the hook instead.");
  fs.chmodSync(path.join(root, "dist/holdpoint.cjs"), 0o755);
  copyWasmFiles();
  fs.cpSync(path.join(root, "server/evidence/runners/injected"), path.join(root, "dist/injected"), { recursive: true });
  // Old bundles go last, since hooks may be calling the program while it is rebuilt.
  for (const name of fs.readdirSync(path.join(root, "dist"))) {
    const isOld = /^(hook|program)-/.test(name) && !name.startsWith(hook.name) && !name.startsWith(program.name);
    if (isOld) fs.rmSync(path.join(root, "dist", name), { force: true });
  }
}

/** One CommonJS file in dist/, since only a script can be run from cached bytecode. */
async function bundle(entry, { plugins = [], alias, define, ...options }) {
  const { metafile, outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    entryNames: "[name]-[hash]",
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    bundle: true,
    minify: true,
    metafile: true,
    platform: "node",
    target: "node20",
    // Bytecode cannot `import()`.
    supported: { "dynamic-import": false },
    write: false,
    external: ["koffi"],
    alias: {
      // Its main build loads its parts in a way that cannot be bundled.
      "jsonc-parser": "jsonc-parser/lib/esm/main.js",
      "@secretlint/profiler": "./server/sharing/scan/no-profiler.ts",
      ...alias,
    },
    define: {
      WASM_FOLDER: JSON.stringify(WASM_FOLDER),
      "import.meta.dirname": "__dirname",
      "import.meta.url": "__fileUrl",
      ...define,
    },
    inject: ["scripts/file-url.mjs"],
    plugins: [plainBuiltIns(), ...plugins],
    ...options,
  });
  const [[file, { inputs }]] = Object.entries(metafile.outputs);
  fs.mkdirSync(path.join(root, "dist"), { recursive: true });
  // Renamed into place, since a hook may be reading the old one.
  fs.writeFileSync(path.join(root, `${file}.new`), inAscii(outputFiles[0].text));
  fs.renameSync(path.join(root, `${file}.new`), path.join(root, file));
  return { name: path.basename(file), inputs };
}

/** esbuild escapes all but regular expressions. One wide character would double what every start must decode. */
function inAscii(code) {
  return code.replace(/[^\p{ASCII}]/gu, (wide) =>
    wide.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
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

function libraryFile(name) {
  return `library-${name.replace(/\W+/g, "-").replace(/^-/, "")}`;
}

function librariesApart() {
  return {
    name: "libraries-apart",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^[@a-z]/ }, ({ path: name }) =>
        RARE_LIBRARIES.includes(name) ? { path: `./${libraryFile(name)}.cjs`, external: true } : undefined,
      ),
  };
}

/** As they load, two libraries search the disk for others that we never let them use. */
function withoutProbes() {
  const probes = [
    // To read `!!js/function`, which front matter may not hold.
    { filter: /js-yaml.type.js.function\.js$/, code: "_require('esprima')" },
    // For its own globs. tinyglobby matches them itself.
    { filter: /fdir.dist.index\.mjs$/, code: /__require(\.resolve)?\("picomatch"\)/g },
  ];
  return {
    name: "without-probes",
    setup(bundler) {
      for (const { filter, code } of probes)
        bundler.onLoad({ filter }, ({ path: file }) => ({
          contents: fs.readFileSync(file, "utf8").replace(code, "undefined"),
        }));
    },
  };
}

/** The entry lends the hook `loadOnDemand`, and a module with a `then` stands in for each that it loads. */
function onDemandThroughEntry() {
  const standIn = "data:text/javascript,export const then = (use, fail) => loadOnDemand().then(use, fail)";
  const exported = [...fs.readFileSync(ON_DEMAND, "utf8").matchAll(/ from "(.+)"/g)];
  const files = new Set(exported.map(([, specifier]) => sourceFile(specifier, path.dirname(ON_DEMAND))));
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
      bundler.onResolve({ filter: /^node:(fs|path|os|vm)$/ }, ({ path: name, kind, importer }) =>
        kind === "import-statement" && !importer.includes("node_modules") ? { path: name, namespace } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace }, ({ path: name }) => ({
        contents: `export default require("${name}")`,
      }));
    },
  };
}
