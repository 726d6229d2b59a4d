import type { Renderers } from "./renderer";

export const handoffRenderers: Renderers<never> = {};
