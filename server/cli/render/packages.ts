export const packageRenderers = {};
