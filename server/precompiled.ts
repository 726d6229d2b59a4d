import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

/**
 * Runs a CommonJS bundle from V8's bytecode, which the first run under each Node leaves beside it. V8 tells sources
 * apart by their length alone, so a bundle must get a new name when it changes. `scope` holds its free variables.
 */
export function loadPrecompiled(file: string, scope: { require: NodeJS.Require; [name: string]: unknown }): unknown {
  const source = `(function (module, ${Object.keys(scope).join()}) {${fs.readFileSync(file, "utf8")}\n})`;
  // Bytecode fits one build of Node, started with one set of flags. V8 ignores any other.
  const runtime = [process.version, process.platform, process.arch, process.env.NODE_OPTIONS ?? [], process.execArgv];
  const cache = `${file}.${runtime
    .flat()
    .join("-")
    .replace(/[^\w.]+/g, "-")
    .slice(0, 150)}.cache`;
  const cachedData = ifPossible(() => fs.readFileSync(cache));
  const script = new vm.Script(source, { filename: file, cachedData });
  if (!cachedData) process.once("exit", () => ifPossible(() => saveBytecode(source, file, cache)));
  const module = { exports: {} };
  (script.runInThisContext() as (...scope: unknown[]) => void)(module, ...Object.values(scope));
  return module.exports;
}

function saveBytecode(source: string, file: string, cache: string): void {
  fs.accessSync(path.dirname(cache), fs.constants.W_OK);
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  // V8 would leave out each function that has not been called yet, and reuse a script of the same name.
  setFlagsFromString("--no-lazy");
  const script = new vm.Script(source, { filename: `${file}#whole` });
  // It accepts bytecode only under the flags with which that was written.
  setFlagsFromString("--lazy");
  // Hooks run side by side and take no lock, so each writes under a name of its own.
  fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { flush: true });
  fs.renameSync(`${cache}.${process.pid}`, cache);
}

/** Without its cache, as in a read-only install, a bundle starts later and does the same. */
function ifPossible<Value>(attempt: () => Value): Value | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
