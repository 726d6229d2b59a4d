import type { Adapter } from "./adapter";
import { generic } from "./generic";

export const ADAPTERS = new Map<string, Adapter>([["generic", generic]]);
