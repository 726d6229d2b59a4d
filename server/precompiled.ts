// Compiling takes 0.4 of Node's own start for the hook, whose whole budget is 0.5, and several times that for a
// command. Node's compile cache needs Node 22.1.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

/** Bytecode holds only the functions that had been called when it was saved. */
interface Options<Bundle> {
  /** Free variables, besides those of CommonJS. */
  scope?: Record<string, unknown>;
  /** Names the bytecode, where different uses of a bundle call different functions. */
  use?: string;
  /** Runs the usual paths to no effect. */
  rehearse?: (bundle: Bundle) => Promise<void>;
}

/** The exit status of a mistyped command, which is worth no bytecode. */
const USAGE_ERROR = 2;
const unsaved: (() => Promise<void>)[] = [];

/**
 * Runs a CommonJS bundle from V8's bytecode, which the first run under each Node leaves beside it. V8 tells sources
 * apart by their length alone, so a bundle must get a new name when it changes.
 */
export function loadPrecompiled<Bundle>(file: string, { scope, use, rehearse }: Options<Bundle>): Bundle {
  const module = { exports: {} as Bundle };
  const variables = { module, require, __filename: file, __dirname: path.dirname(file), ...scope };
  // The build writes ASCII alone, and Latin-1 needs no decoding.
  const source = `(function (${Object.keys(variables).join()}) {${fs.readFileSync(file, "latin1")}\n})`;
  const cache = `${file}.${use ? `${use}.` : ""}${runtimeName()}.cache`;
  const cachedData = bytecodeIn(cache);
  const script = new vm.Script(source, { filename: file, cachedData });
  (script.runInThisContext() as (...scope: unknown[]) => void)(...Object.values(variables));
  // Without its cache, as in a read-only install, a bundle starts later and does the same.
  if (!cachedData) {
    unsaved.push(() => save(script, cache, () => rehearse?.(module.exports)).catch(() => undefined));
    process.once("beforeExit", (status) => status === USAGE_ERROR || void saveBytecode());
  }
  return module.exports;
}

/** It happens by itself as a process runs out of work, which a server never does. */
export async function saveBytecode(): Promise<void> {
  await Promise.all(unsaved.splice(0).map((saveOne) => saveOne()));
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

async function save(script: vm.Script, cache: string, rehearse: () => Promise<void> | undefined): Promise<void> {
  fs.accessSync(path.dirname(cache), fs.constants.W_OK);
  await rehearse();
  // Processes run side by side and take no lock, so each writes under a name of its own.
  fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { flush: true });
  fs.renameSync(`${cache}.${process.pid}`, cache);
}
