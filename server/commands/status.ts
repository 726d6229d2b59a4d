import type { Handlers } from "./context";

export const statusHandlers: Handlers<never> = {};
