export const waitCommands = {};
