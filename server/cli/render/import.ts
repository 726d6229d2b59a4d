export const importRenderers = {};
