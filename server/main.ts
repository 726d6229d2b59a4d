import { runHook } from "./agents/hook";

const [command, tool, ...rest] = process.argv.slice(2);

// A hook runs on every tool call of every agent, so its usual form does not load the full program.
if (command === "hook" && tool && !tool.startsWith("-") && rest.length === 0) {
  void runHook(tool, process.cwd(), false);
} else {
  void import("@/server/cli/program").then(({ runCli }) => runCli(process.argv.slice(2)));
}
