export const handoffFacts = [] as const;
