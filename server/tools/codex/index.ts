import type { CodingTool } from "@/server/tools/shared/coding-tool";
import { connector } from "./connector";
import { preset } from "./preset";
import { transcript } from "./transcript";

export const codex = {
  connector,
  transcript,
  preset,
  mcpConversation: (meta) => (typeof meta.sessionId === "string" ? meta.sessionId : null),
} satisfies CodingTool;
