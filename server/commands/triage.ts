import type { Handlers } from "./context";

export const triageHandlers: Handlers<never> = {};
