import * as z from "zod";
import type { Digest } from "@/lib/insights/digest-groups";
import type { Trends } from "@/lib/insights/trends";
import { returning, timeField } from "./define";

const SPELLINGS = "2h, yesterday, 9am, monday or 2026-08-05";

export const insightCommands = {
  digest: returning<Digest>()({
    summary: "Show what happened to tasks, issues and seats since a given time",
    example: "holdpoint digest --since yesterday",
    access: "anyone",
    writes: false,
    input: z.strictObject({ since: timeField.default("24h").describe(`from this time: ${SPELLINGS}`) }),
  }),
  trends: returning<Trends>()({
    summary: "Show how often claims hold up, what fails, and the time and tokens that tasks take",
    example: "holdpoint trends --since 30d",
    access: "anyone",
    writes: false,
    input: z.strictObject({ since: timeField.default("7d").describe(`all, or from this time: ${SPELLINGS}`) }),
  }),
};
