export const ruleCommands = {};
