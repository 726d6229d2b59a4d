import type { Handlers } from "./context";

export const searchHandlers: Handlers<never> = {};
