import * as z from "zod";
import type { ActionDiff, Actions } from "@/lib/history/insights/actions";
import type { Digest } from "@/lib/history/insights/digest-groups";
import type { Trends } from "@/lib/history/insights/trends";
import type { Collision } from "@/lib/sharing/collisions/collisions";
import { returning, timeField } from "./define";

const SPELLINGS = "2h, yesterday, 9am, monday or 2026-08-05";

export const insightCommands = {
  digest: returning<Digest>()({
    summary: "Show what happened to tasks, issues and seats since a given time",
    example: "holdpoint digest --since yesterday",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      since: timeField.default("24h").describe(`from this time: ${SPELLINGS}`),
      count: z.boolean().default(false).describe("only count what has news"),
    }),
  }),
  trends: returning<Trends>()({
    summary: "Show how often claims hold up, what fails, and the time and tokens that tasks take",
    example: "holdpoint trends --since 30d",
    access: "anyone",
    writes: false,
    input: z.strictObject({ since: timeField.default("7d").describe(`all, or from this time: ${SPELLINGS}`) }),
  }),
  actions: returning<Actions>()({
    summary: "Show the guard's mode, collisions, red actions and breaches, and yellow actions",
    example: "holdpoint actions --since 2h --diff",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      since: timeField.default("24h").describe(`from this time: ${SPELLINGS}`),
      limit: z.int().positive().default(20).describe("list only the latest so many red actions, and as many yellow"),
      diff: z.boolean().default(false).describe("show each edit's diff and each commit's patch"),
    }),
  }),
  "action diff": returning<ActionDiff>()({
    summary: "Show what one action changed",
    example: "holdpoint actions --diff",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({ event: z.string().max(1000), at: z.iso.datetime() }),
  }),
  collisions: returning<Collision[]>()({
    summary: "List the latest days' collisions, for the stream to mark",
    example: "holdpoint actions",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({}),
  }),
};
