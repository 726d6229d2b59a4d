export const leaseFacts = [] as const;
