import { formatDuration } from "@/lib/base/duration";
import { lazy } from "@/lib/base/lazy";
import { capitalised, count } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import type { TaskLink } from "@/lib/tasks/workspace";
import type { Rate, Trends } from "./trends";

export const UNKNOWN = "unknown";

export interface Bar {
  label: string;
  task?: TaskLink;
  /** Its length, from 0 to 1. Null draws no bar. */
  share: number | null;
  figure: string;
  detail: string;
}

export interface Chart {
  title: string;
  about: string;
  /** Stands in for no bars. */
  none: string;
  bars: Bar[];
}

const compact = lazy(() => new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }));

/** Never rounds to all or nothing. */
export function percent(part: number, n: number): string {
  if (n === 0) return UNKNOWN;
  const rounded = Math.round((100 * part) / n);
  return `${part === 0 || part === n ? rounded : Math.min(99, Math.max(1, rounded))}%`;
}

export function tokenCount(tokens: number | null): string {
  return tokens === null ? UNKNOWN : compact().format(tokens);
}

export function timeSpan(ms: number | null): string {
  return ms === null ? UNKNOWN : formatDuration(ms, "trend");
}

function barShare(value: number | null, all: readonly (number | null)[]): number | null {
  return value === null ? null : value / Math.max(1, ...all.map((each) => each ?? 0));
}

function rateChart(per: string, rates: readonly Rate[]): Chart {
  return {
    title: `Held up the first time, by ${per}`,
    about: "First claims that passed without an override and were never sent back",
    none: "No claim was judged in this period.",
    bars: rates.map(({ name, held, n }) => ({
      label: name ?? `Unknown ${per}`,
      share: held / n,
      figure: percent(held, n),
      detail: `${held} of ${n}`,
    })),
  };
}

/** The figures in words, the same for the page and the terminal. */
export function buildCharts({ firstTime, diagnostics, stages, tokens }: Trends): Chart[] {
  const medians = stages.map(({ medianMs }) => medianMs);
  const most = [tokens.tasks[0]?.total ?? null];
  return [
    rateChart("seat", firstTime.bySeat),
    rateChart("tool", firstTime.byTool),
    {
      title: "Most frequent diagnostics",
      about: "Share of judged tasks whose evidence showed it",
      none:
        diagnostics.n > 0 ? `None in ${count(diagnostics.n, "judged task")}.` : "No task was judged in this period.",
      bars: diagnostics.found.map(({ code, tasks }) => ({
        label: code,
        share: tasks / diagnostics.n,
        figure: percent(tasks, diagnostics.n),
        detail: `${tasks} of ${diagnostics.n}`,
      })),
    },
    {
      title: "Time in each stage",
      about: "Median for the tasks that left the stage",
      none: "No task moved in this period.",
      bars: stages.map(({ stage, n, medianMs, longestMs }) => ({
        label: capitalised(stage),
        share: barShare(medianMs, medians),
        figure: timeSpan(medianMs),
        detail: n > 0 ? `${count(n, "task")}, longest ${timeSpan(longestMs)}` : "none recorded",
      })),
    },
    {
      title: "Tokens per task",
      about: "As the agents reported them while they held the task",
      none: "No task was worked on in this period.",
      bars: tokens.tasks.map(({ id, name, title, input, output, total }) => ({
        label: `${shortId(id)} ${title}`,
        task: { id, name },
        share: barShare(total, most),
        figure: tokenCount(total),
        detail: (input ?? output) === null ? "not reported" : `${tokenCount(input)} in, ${tokenCount(output)} out`,
      })),
    },
  ];
}
