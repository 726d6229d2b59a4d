import type { CodingTool } from "@/server/tools/shared/coding-tool";
import { connector } from "./connector";
import { transcript } from "./transcript";

export const cursor = { connector, transcript, stopOmitsAnswer: true } satisfies CodingTool;
