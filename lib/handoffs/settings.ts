export const handoffSettings = {};
