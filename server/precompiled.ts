// Compiling the hook takes about 0.4 of Node's own start, and its whole budget is 0.5. Node's compile cache needs
// Node 22.1, and a smaller bundle would not do: a guarded call runs the shell parser and the rules.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

interface Bundle {
  /** Runs its usual paths to no effect, since bytecode holds only the functions that have been called. */
  rehearse(): Promise<void>;
}

/**
 * Runs a CommonJS bundle from V8's bytecode, which the first run under each Node leaves beside it. V8 tells sources
 * apart by their length alone, so a bundle must get a new name when it changes. `scope` holds its free variables.
 */
export function loadPrecompiled(file: string, scope: Record<string, unknown>): Bundle {
  const source = `(function (module, ${Object.keys(scope).join()}) {${fs.readFileSync(file, "utf8")}\n})`;
  const cache = `${file}.${runtimeName()}.cache`;
  const cachedData = bytecodeIn(cache);
  const script = new vm.Script(source, { filename: file, cachedData });
  const module = { exports: {} as Bundle };
  (script.runInThisContext() as (...scope: unknown[]) => void)(module, ...Object.values(scope));
  // Without its cache, as in a read-only install, a bundle starts later and does the same.
  if (!cachedData) process.once("beforeExit", () => void save(module.exports, script, cache).catch(() => undefined));
  return module.exports;
}

/** Bytecode fits one build of Node, started with one set of flags. V8 ignores any other. */
function runtimeName(): string {
  const { version, platform, arch, env, execArgv } = process;
  const flags = [env.NODE_OPTIONS ?? "", ...execArgv].join("");
  return `${version}-${platform}-${arch}${flags && `-${flags.replace(/\W/g, "").slice(0, 100)}`}`;
}

function bytecodeIn(cache: string): Buffer | undefined {
  try {
    return fs.readFileSync(cache);
  } catch {
    return undefined;
  }
}

async function save(bundle: Bundle, script: vm.Script, cache: string): Promise<void> {
  fs.accessSync(path.dirname(cache), fs.constants.W_OK);
  await bundle.rehearse();
  // Hooks run side by side and take no lock, so each writes under a name of its own.
  fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { flush: true });
  fs.renameSync(`${cache}.${process.pid}`, cache);
}
