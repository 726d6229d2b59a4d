import fs from "node:fs";
import type { Tool } from "@/lib/commands/connections";
import { findProgram } from "@/server/system/find-program";
import { claude } from "./claude";
import { codex } from "./codex";
import type { Connector, Program } from "./connector";
import { cursor } from "./cursor";
import { gemini } from "./gemini";

export const CONNECTORS: Record<Tool, Connector> = { claude, codex, gemini, cursor };

export function thisProgram(): Program {
  return [process.execPath, fs.realpathSync(process.argv[1] ?? "")];
}

/** The tool's program, where it is on the PATH. */
export function installedProgram({ programs }: Connector): string | undefined {
  return programs.find((name) => findProgram(name, "."));
}
