import type { TeamTool, Tool } from "@/lib/tools/tools";
import { claude } from "./claude";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { cursor } from "./cursor";
import { gemini } from "./gemini";
import { opencode } from "./opencode";
import type { CodingTool, Preset } from "./shared/coding-tool";

type ToolsById = Record<Tool, CodingTool> & Record<TeamTool, { preset: Preset }>;

/** The folder of each tool that lib/tools lists. */
export const CODING_TOOLS: ToolsById = { claude, codex, gemini, cursor, copilot, opencode };

export function findCodingTool(id: string | null | undefined): CodingTool | undefined {
  return Object.values(CODING_TOOLS).find(({ connector }) => connector.tool === id);
}
