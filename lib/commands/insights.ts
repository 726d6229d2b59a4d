export const insightCommands = {};
