import type { CodingTool } from "@/server/tools/shared/coding-tool";
import { connector } from "./connector";

export const copilot = { connector } satisfies CodingTool;
