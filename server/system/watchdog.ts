import { spawn } from "node:child_process";

/**
 * Runs a shell script should this process die, even by SIGKILL: the watchdog's `read` returns as our pipe closes.
 * Returns the way to dismiss it.
 */
export function startWatchdog(script: string, args: readonly string[], env = process.env): () => void {
  const watchdog = spawn("/bin/sh", ["-c", `read -r _; ${script}`, "watchdog", ...args], {
    env,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watchdog.on("error", () => undefined);
  return () => void watchdog.kill("SIGKILL");
}
