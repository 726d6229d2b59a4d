import type { Renderers } from "./renderer";

export const approvalRenderers: Renderers<never> = {};
