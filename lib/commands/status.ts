export const statusCommands = {};
