import type { CodingTool } from "@/server/tools/shared/coding-tool";
import { connector } from "./connector";

export const opencode = { connector } satisfies CodingTool;
