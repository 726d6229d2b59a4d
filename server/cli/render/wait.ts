export const waitRenderers = {};
