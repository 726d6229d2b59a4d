import colors from "picocolors";
import { clipped, oneLine } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { type Chart, buildCharts } from "@/lib/history/insights/charts";
import { DIGEST_GROUPS, type DigestLine } from "@/lib/history/insights/digest-groups";
import { indented, localTime, paragraphs, quoted, table } from "./layout";
import type { Renderers } from "./renderer";

const BAR_WIDTH = 16;
const MAX_BARS = 15;

export const insightRenderers: Renderers<"digest" | "trends"> = {
  digest: {
    text: ({ since, groups, count }) =>
      paragraphs(
        groups.length > 0 ? `Since ${localTime(since)}` : `${count || "Nothing"} new since ${localTime(since)}.`,
        ...groups.map(({ group, lines }) =>
          [colors.bold(`${DIGEST_GROUPS[group]} (${lines.length})`), ...lines.map(lineText)].join("\n"),
        ),
      ),
  },
  trends: {
    text: (trends) =>
      paragraphs(trends.since ? `Since ${localTime(trends.since)}` : "All time", ...buildCharts(trends).map(chartText)),
  },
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
