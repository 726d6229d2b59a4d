import type { Handlers } from "./context";

export const ruleHandlers: Handlers<never> = {};
