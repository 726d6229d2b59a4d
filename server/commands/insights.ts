import type { Handlers } from "./context";

export const insightHandlers: Handlers<never> = {};
