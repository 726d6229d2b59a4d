import type { Renderers } from "./renderer";

export const ruleRenderers: Renderers<never> = {};
