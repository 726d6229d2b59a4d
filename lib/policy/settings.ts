export const policySettings = {};
