import type { Renderers } from "./renderer";

export const leaseRenderers: Renderers<never> = {};
