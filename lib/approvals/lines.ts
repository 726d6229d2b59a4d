import type { Lines } from "@/lib/activity/lines";

export const approvalLines: Lines<never> = {};
