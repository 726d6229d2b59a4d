import type { Handlers } from "./context";

export const handoffHandlers: Handlers<never> = {};
