export const approvalFacts = [] as const;
