import type { Preset } from "@/server/tools/shared/coding-tool";
import { SERVER_NAME } from "@/server/tools/shared/connector";

export const preset: Preset = {
  args: () => ["--print", `--allowedTools=Bash,mcp__${SERVER_NAME}`, "--permission-mode", "acceptEdits"],
};
