export const handoffCommands = {};
