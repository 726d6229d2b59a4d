export const packageCommands = {};
