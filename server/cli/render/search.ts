import type { Renderers } from "./renderer";

export const searchRenderers: Renderers<never> = {};
