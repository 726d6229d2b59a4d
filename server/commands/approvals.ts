import type { Handlers } from "./context";

export const approvalHandlers: Handlers<never> = {};
