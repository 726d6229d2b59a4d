import { Gavel } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { useChoice } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useNow } from "@/components/store/use-now";
import { type Answer, useQuery } from "@/components/store/use-query";
import { useThrottled } from "@/components/store/use-throttled";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Screen, Waiting } from "@/components/ui/screen";
import { Segmented } from "@/components/ui/segmented";
import { VirtualList } from "@/components/ui/virtual-list";
import type { Judgment } from "@/lib/judgments/judgment";
import { FILTER_NAMES, FILTERS } from "./filters";
import { JudgmentRow } from "./judgment-row";

const PAGE = 200;
const REFRESH_MS = 1000;

function judgmentKey(judgment: Judgment): string {
  return judgment.path ?? judgment.id;
}

/** Comparing with today's facts asks git about every task, so a new judgment shows without waiting for that. */
function useJudgments(limit: number): Answer<Judgment[]> & { isCompared: boolean } {
  const files = useWorkspace(({ openItems }) => openItems.revision);
  const cards = useThrottled(
    useWorkspace(({ revisions }) => String(revisions.cards)),
    REFRESH_MS,
  );
  const plain = useQuery("judgments", { limit }, `${files} ${useLatestEvent("judgment")}`);
  // No card tells of a change to accepted work, so the clock asks too.
  const compared = useQuery("judgments", { compare: true, limit }, `${cards} ${useNow()}`);
  const result = useMemo(() => {
    const today = new Map(compared.result?.map(({ id, now }) => [id, now]));
    return (
      plain.result?.map((judgment) => ({ ...judgment, now: judgment.record ? today.get(judgment.id) : undefined })) ??
      null
    );
  }, [plain.result, compared.result]);
  return { result, refusal: plain.refusal ?? compared.refusal, isCompared: compared.result !== null };
}

/** Every judgment, newest first, for the person who reviews the judges. */
export function JudgmentsScreen(): ReactNode {
  const [filter, setFilter] = useChoice("only", FILTER_NAMES);
  const [limit, setLimit] = useState(PAGE);
  const { result: all, refusal, isCompared } = useJudgments(limit);
  const result = isCompared || filter !== "changed" ? all : null;
  const shown = useMemo(() => (result ?? []).filter(FILTERS[filter].keeps).reverse(), [result, filter]);
  const mayHaveEarlier = result !== null && result.length >= limit;
  const segments = FILTER_NAMES.map((value) => {
    const { label, keeps } = FILTERS[value];
    return { value, label: all && isCompared ? `${label} ${all.filter(keeps).length}` : label };
  });

  return (
    <Screen
      title="Judgments"
      label="All judgments"
      bar={
        <>
          <Segmented label="Show" segments={segments} value={filter} onChange={setFilter} />
          <p className="text-xs text-muted sm:ml-auto">
            {mayHaveEarlier
              ? `Among the latest ${limit}`
              : "Who decided what and why, and whether the facts still stand"}
          </p>
          {mayHaveEarlier && (
            <Button size="small" onClick={() => setLimit(limit + PAGE)}>
              Load earlier
            </Button>
          )}
        </>
      }
    >
      <RefusalNote refusal={refusal} />
      {!result && !refusal && <Waiting>Reading the judgments…</Waiting>}
      {result && shown.length === 0 && <EmptyState icon={Gavel} title={FILTERS[filter].none} />}
      {shown.length > 0 && (
        <VirtualList
          key={filter}
          label="Judgments"
          items={shown}
          keyOf={judgmentKey}
          rowHeight={160}
          className="flex-1 pb-3 max-lg:max-h-dvh"
        >
          {(judgment) => <JudgmentRow judgment={judgment} isComparing={!isCompared && !refusal} />}
        </VirtualList>
      )}
    </Screen>
  );
}
