import type { Lines } from "@/lib/activity/lines";

export const triageLines: Lines<never> = {};
