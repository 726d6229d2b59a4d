export const ruleSettings = {};
