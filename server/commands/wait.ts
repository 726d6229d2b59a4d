export const waitHandlers = {};
