import type { Renderers } from "./renderer";

export const statusRenderers: Renderers<never> = {};
