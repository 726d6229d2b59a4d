import type { CodingTool } from "@/server/tools/shared/coding-tool";
import { connector } from "./connector";
import { preset } from "./preset";
import { transcript } from "./transcript";

export const claude = { connector, transcript, preset } satisfies CodingTool;
