export const connectionRenderers = {};
