import type { Lines } from "@/lib/activity/lines";

export const leaseLines: Lines<never> = {};
