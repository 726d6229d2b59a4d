import type { CodingTool } from "@/server/tools/shared/coding-tool";
import { connector } from "./connector";
import { preset } from "./preset";
import { transcript } from "./transcript";

export const gemini = { connector, transcript, preset } satisfies CodingTool;
