import type { Renderers } from "./renderer";

export const triageRenderers: Renderers<never> = {};
