import { spawnSync } from "node:child_process";
import { clipped, oneLine } from "@/lib/base/words";
import type { Tool } from "@/lib/tools/tools";
import { PROBE } from "@/server/tools/probe";
import { hookCommand } from "@/server/tools/shared/hooks";

const PATIENCE_MS = 20_000;

/** Runs the hook's line as the tool does. Says why an event would not reach this project's stream, or null. */
export function probeHook(tool: Tool, root: string): string | null {
  const options = { cwd: root, input: PROBE, encoding: "utf8", timeout: PATIENCE_MS } as const;
  const { stdout, stderr, error } = spawnSync("/bin/sh", ["-c", hookCommand(tool)], options);
  if (stdout === `${PROBE} ${root}\n`) return null;
  const said = clipped(oneLine(error?.message ?? (stderr || stdout)), 200) || "no answer";
  return `A trial of its hook did not reach the stream: ${said}`;
}
