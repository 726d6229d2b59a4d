export const leaseCommands = {};
