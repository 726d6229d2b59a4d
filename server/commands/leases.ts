import type { Handlers } from "./context";

export const leaseHandlers: Handlers<never> = {};
