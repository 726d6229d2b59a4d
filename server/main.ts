import path from "node:path";
import { loadPrecompiled, saveBytecode } from "./precompiled";

type Hook = typeof import("./hosts/hook/hook");
type Program = typeof import("./hosts/cli/program");

/** The build names each bundle after its content. */
declare const HOOK_BUNDLE: string;
declare const PROGRAM_BUNDLE: string;

const STARTED_MS = 1000;

const args = process.argv.slice(2);
const [command, tool, ...rest] = args;
let program: Program | undefined;

if (command === "hook" && tool === "checkout") {
  void loadProgram()
    .loadOnDemand()
    .then(({ connectNewWorktree }) => connectNewWorktree(process.cwd()))
    .catch((error: Error) => console.error(`Holdpoint could not connect this worktree: ${error.message}`));
} else if (command === "hook" && tool === "index") {
  void loadProgram()
    .loadOnDemand()
    .then(({ afterIndexChange }) => afterIndexChange(process.cwd()))
    .catch((error: Error) => console.error(`Holdpoint could not keep the agents' hooks in place: ${error.message}`));
} else if (command === "hook" && tool && !tool.startsWith("-") && rest.length === 0) {
  // A hook runs on every tool call of every agent, so its usual form does not load the full program.
  const bundle: Hook = loadPrecompiled<Hook>(path.join(__dirname, HOOK_BUNDLE), {
    scope: { loadOnDemand: () => loadProgram(bundle.occasion).loadOnDemand() },
    rehearse: (hook) => hook.rehearse(),
  });
  void bundle.runHook(tool, process.cwd(), false);
} else {
  void loadProgram()
    .loadCli()
    .then(async ({ runCli }) => {
      await runCli(args);
      setTimeout(() => void favourMemory(), STARTED_MS).unref();
    });
}

/** Each command calls other functions, so each has bytecode of its own. */
function loadProgram(occasion?: string): Program {
  const [first, second] = args.filter((arg, index) => /^[a-z]{1,20}$/.test(arg) && args[index - 1] !== "-C");
  const use = occasion ?? (first === "task" ? `task-${second}` : first);
  return (program ??= loadPrecompiled<Program>(path.join(__dirname, PROGRAM_BUNDLE), { use }));
}

/** For a process that lives on, such as a server. V8 would otherwise keep the room that it took to read the workspace. */
async function favourMemory(): Promise<void> {
  // First, since bytecode fits only the flags under which it was saved.
  await saveBytecode();
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--optimize-for-size");
}
