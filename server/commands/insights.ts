import colors from "picocolors";
import * as z from "zod";
import { clipped, oneLine } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { buildCharts, type Chart } from "@/lib/history/insights/charts";
import { digestSince } from "@/lib/history/insights/digest";
import { type Digest, DIGEST_GROUPS, type DigestLine } from "@/lib/history/insights/digest-groups";
import { activityNeededFrom, computeTrends, type Trends } from "@/lib/history/insights/trends";
import { indented, localTime, paragraphs, quoted, table } from "@/server/commands/text/layout";
import { activitySince, pastTime } from "@/server/context/history";
import { readArrivals } from "@/server/sharing/arrivals";
import { defineCommand } from "./define";
import { TIME_EXAMPLES, timeField } from "./fields";

const BAR_WIDTH = 16;

const MAX_BARS = 15;

export const insightCommands = {
  digest: defineCommand({
    summary: "Show what happened since a given time",
    details: [
      "--since takes an age (2h, 1h30m, 3 days ago), a day (today, monday), a time (9am, yesterday 17:00) or a " +
        "date that starts with the year (2026-08-05 13:00), in local time. The default is 24h.",
    ],
    example: "holdpoint digest --since yesterday",
    section: "see",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      since: timeField.default("24h").describe(`from this time: ${TIME_EXAMPLES}`),
      count: z.boolean().default(false).describe("only count what has news"),
    }),
    async run({ since, count }, { project, workspace, now }): Promise<Digest> {
      const digest = digestSince(workspace, pastTime(since, now), now.toISOString(), await readArrivals(project));
      return count ? { ...digest, groups: [], count: digest.groups.flatMap(({ lines }) => lines).length } : digest;
    },
    text: ({ since, groups, count }) =>
      paragraphs(
        groups.length > 0 ? `Since ${localTime(since)}` : `${count || "Nothing"} new since ${localTime(since)}.`,
        ...groups.map(({ group, lines }) =>
          [colors.bold(`${DIGEST_GROUPS[group]} (${lines.length})`), ...lines.map(lineText)].join("\n"),
        ),
      ),
  }),

  trends: defineCommand({
    summary: "Show how often claims hold up, what fails, and the time and tokens that tasks take",
    details: [
      "A claim held up if the task's first one was released or accepted without an override, and the task was " +
        "never blocked or reopened after. A diagnostic counts once for each task that was judged with it. Time in a " +
        "stage adds up a task's stays that ended in the period. Tokens are what an agent reported while on the " +
        "task; Claude Code's include cached ones.",
      "The default period is 7d. What was not reported reads unknown, and is null in JSON.",
    ],
    example: "holdpoint trends --since 30d",
    section: "see",
    access: "anyone",
    writes: false,
    input: z.strictObject({ since: timeField.default("7d").describe(`all, or from this time: ${TIME_EXAMPLES}`) }),
    run({ since }, context): Trends {
      const from = since.toLowerCase() === "all" ? null : pastTime(since, context.now);
      const activity = activitySince(from && activityNeededFrom(context.workspace, from), context);
      return computeTrends({ ...context.workspace, activity }, from);
    },
    text: (trends) =>
      paragraphs(trends.since ? `Since ${localTime(trends.since)}` : "All time", ...buildCharts(trends).map(chartText)),
  }),
};

function lineText({ id, title, steps, reason, at }: DigestLine): string {
  const heading = `${id ? `${shortId(id)} ` : ""}${oneLine(title)}  ${colors.dim(localTime(at))}`;
  return `  ${heading}\n    ${steps.join(" → ")}${reason ? `: ${quoted(reason)}` : ""}`;
}

function chartText({ title, none, bars }: Chart): string {
  const rows = bars
    .slice(0, MAX_BARS)
    .map(({ label, share, figure, detail }) => [
      clipped(oneLine(label), 32),
      share === null ? "" : "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "·"),
      figure,
      colors.dim(detail),
    ]);
  const more = bars.length > MAX_BARS ? `\nand ${bars.length - MAX_BARS} more (see --json)` : "";
  return `${colors.bold(title)}\n${indented(rows.length > 0 ? table(rows) + more : none)}`;
}
