import path from "node:path";
import { loadPrecompiled } from "./precompiled";

/** The hook's bundle. The build names it after its content. */
declare const HOOK_BUNDLE: string;

const STARTED_MS = 1000;

const [command, tool, ...rest] = process.argv.slice(2);

if (command === "hook" && tool === "checkout") {
  void import("./hosts/hook/on-demand")
    .then(({ connectNewWorktree }) => connectNewWorktree(process.cwd()))
    .catch((error: Error) => console.error(`Holdpoint could not connect this worktree: ${error.message}`));
} else if (command === "hook" && tool && !tool.startsWith("-") && rest.length === 0) {
  // A hook runs on every tool call of every agent, so its usual form does not load the full program.
  const { runHook } = loadPrecompiled(path.join(__dirname, HOOK_BUNDLE), {
    require,
    loadOnDemand: () => import("./hosts/hook/on-demand"),
  }) as typeof import("./hosts/hook/hook");
  void runHook(tool, process.cwd(), false);
} else {
  void import("./hosts/cli/cli").then(async ({ runCli }) => {
    await runCli(process.argv.slice(2));
    setTimeout(() => void favourMemory(), STARTED_MS).unref();
  });
}

/** For a process that lives on, such as a server. V8 would otherwise keep the room that it took to read the workspace. */
async function favourMemory(): Promise<void> {
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--optimize-for-size");
}
