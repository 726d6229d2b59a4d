import type { Lines } from "@/lib/activity/lines";

export const handoffLines: Lines<never> = {};
