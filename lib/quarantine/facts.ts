export const triageFacts = [] as const;
