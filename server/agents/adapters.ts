import type { Adapter } from "./adapter";
import { generic } from "./generic";
import { claude } from "./tools/claude";
import { codex } from "./tools/codex";
import { cursor } from "./tools/cursor";
import { gemini } from "./tools/gemini";

export const ADAPTERS = new Map<string, Adapter>(Object.entries({ claude, codex, gemini, cursor, generic }));
