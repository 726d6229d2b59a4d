export const triageCommands = {};
