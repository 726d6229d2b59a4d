import { Gavel } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { useChoice } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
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

/** Changes when any task does: a new judgment, or a new fact beside an old one. */
function useTasksRevision(): string {
  const revision = useWorkspace(({ revisions }) => String(revisions.cards));
  return useThrottled(revision, REFRESH_MS);
}

/** Every judgment, newest first, for the person who reviews the judges. */
export function JudgmentsScreen(): ReactNode {
  const [filter, setFilter] = useChoice("only", FILTER_NAMES);
  const [limit, setLimit] = useState(PAGE);
  // Comparing with today's facts asks git about every task, so the judgments themselves come first.
  const plain = useQuery("judgments", { limit }, "");
  const { result: compared, refusal } = useQuery("judgments", { compare: true, limit }, useTasksRevision());
  const result = compared ?? (filter === "changed" ? null : plain.result);
  const shown = useMemo(() => (result ?? []).filter(FILTERS[filter].keeps).reverse(), [result, filter]);
  const mayHaveEarlier = result !== null && result.length >= limit;
  const segments = FILTER_NAMES.map((value) => {
    const { label, keeps } = FILTERS[value];
    return { value, label: compared ? `${label} ${compared.filter(keeps).length}` : label };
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
          {(judgment) => <JudgmentRow judgment={judgment} isComparing={!compared && !refusal} />}
        </VirtualList>
      )}
    </Screen>
  );
}
