export const leaseSettings = {};
