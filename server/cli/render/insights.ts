import type { Renderers } from "./renderer";

export const insightRenderers: Renderers<never> = {};
