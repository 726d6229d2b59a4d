import type { ReactNode } from "react";
import { useChoice } from "@/components/store/address";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useQuery } from "@/components/store/use-query";
import { useStepsRevision } from "@/components/store/use-steps-revision";
import { useThrottled } from "@/components/store/use-throttled";
import { RefusalNote } from "@/components/ui/callout";
import { Page, Screen, Waiting } from "@/components/ui/screen";
import { Segmented } from "@/components/ui/segmented";
import { count } from "@/lib/base/words";
import { buildCharts, percent, timeSpan, tokenCount, UNKNOWN } from "@/lib/history/insights/charts";
import type { Trends } from "@/lib/history/insights/trends";
import { BarChart } from "./bar-chart";

const PERIODS = ["7d", "24h", "30d", "all"] as const;
const SEGMENTS = [
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
  { value: "30d", label: "30 days" },
  { value: "all", label: "All time" },
] as const;
const REFRESH_MS = 3000;
const TOKENS_MS = 10_000;

export function TrendsScreen(): ReactNode {
  const [period, setPeriod] = useChoice("period", PERIODS);
  // Counting reads the whole period's activity, so it follows steps and token counts, not every event.
  const revision = `${useStepsRevision(REFRESH_MS)} ${useThrottled(useLatestEvent("usage"), TOKENS_MS)}`;
  const { result, refusal } = useQuery("trends", { since: period }, revision);

  return (
    <Screen title="Trends" bar={<Segmented label="Period" segments={SEGMENTS} value={period} onChange={setPeriod} />}>
      <Page>
        <RefusalNote refusal={refusal} />
        {!result && !refusal && <Waiting>Counting…</Waiting>}
        {result && (
          <div className="grid gap-3 md:grid-cols-2">
            <Headlines trends={result} />
            {buildCharts(result).map((chart) => (
              <BarChart key={chart.title} chart={chart} />
            ))}
          </div>
        )}
      </Page>
    </Screen>
  );
}

function Headlines({ trends: { firstTime, stages, tokens } }: { trends: Trends }): ReactNode {
  const { held, n } = firstTime;
  const active = stages.find(({ stage }) => stage === "active");
  const headlines = [
    ["Held up the first time", percent(held, n), `${held} of ${count(n, "judged claim")}`],
    ["Median time in active", timeSpan(active?.medianMs ?? null), count(active?.n ?? 0, "task")],
    [
      "Median tokens per task",
      tokenCount(tokens.median),
      `reported for ${tokens.n} of ${count(tokens.tasks.length, "task")}`,
    ],
  ];
  return (
    <dl className="grid gap-3 sm:grid-cols-3 md:col-span-2">
      {headlines.map(([name, figure, basis]) => (
        <div key={name} className="rounded-lg border bg-surface px-4 py-3">
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="flex flex-wrap items-baseline gap-x-2">
            <span className={figure === UNKNOWN ? "text-2xl text-muted" : "text-2xl font-semibold tracking-tight"}>
              {figure}
            </span>{" "}
            <span className="text-xs text-muted">{basis}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
