import fs from "node:fs";
import { type Tool, TOOLS } from "@/lib/tools/tools";
import { findProgram } from "@/server/system/find-program";
import { CODING_TOOLS } from "@/server/tools/list";
import type { Connector, Program } from "@/server/tools/shared/connector";

export const CONNECTORS = Object.fromEntries(TOOLS.map((tool) => [tool, CODING_TOOLS[tool].connector])) as Record<
  Tool,
  Connector
>;

export function thisProgram(): Program {
  return [process.execPath, fs.realpathSync.native(process.argv[1] ?? "")];
}

/** The tool's program, where it is on the PATH. */
export function installedProgram({ programs }: Connector): string | undefined {
  return programs.find((name) => findProgram(name, "."));
}
