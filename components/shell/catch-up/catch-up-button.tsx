import { CheckCheck, History } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useQuery } from "@/components/store/use-query";
import { useStepsRevision } from "@/components/store/use-steps-revision";
import { useThrottled } from "@/components/store/use-throttled";
import { useOwnWorkspace } from "@/components/store/workspaces";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Popover } from "@/components/ui/popover";
import { Waiting } from "@/components/ui/screen";
import { Segmented } from "@/components/ui/segmented";
import { Time } from "@/components/ui/time";
import { useShortcut } from "@/components/ui/use-shortcut";
import { DigestList } from "./digest-list";
import { useLastLook } from "./use-last-look";

const SPANS = [
  { value: "new", label: "New" },
  { value: "1h", label: "1 hour" },
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
] as const;
type CatchUpSpan = (typeof SPANS)[number]["value"];

const FIRST_LOOK = "24h";
const REFRESH_MS = 2000;

/** Changes with all that can make a line. */
function useNewsRevision(): string {
  const steps = useStepsRevision(REFRESH_MS);
  const event = useLatestEvent("seat", "session_end", "request", "triage", "move", "team");
  const files = useWorkspace(({ openItems, sharedFiles }) => `${openItems.revision} ${sharedFiles}`);
  return `${steps} ${useThrottled(`${event} ${files}`, REFRESH_MS)}`;
}

/** What happened since the list was last read. Closing it marks what it showed as read. */
export function CatchUpButton(): ReactNode {
  const root = useWorkspace((state) => state.info.root);
  const own = useOwnWorkspace();
  // Two machines may keep a project at the same path.
  const [lastLook, remember] = useLastLook(own?.local === false ? `${own.machine}:${root}` : root);
  const [open, setOpen] = useState(false);
  const [span, setSpan] = useState<CatchUpSpan>("new");
  const since = span === "new" ? (lastLook ?? FIRST_LOOK) : span;
  // Closed, it shows a number, and the lines behind that may run to megabytes.
  const { result: answer, refusal } = useQuery("digest", { since, count: !open }, useNewsRevision());
  const result = answer?.count === undefined ? answer : null;
  const lines = result?.groups.flatMap((group) => group.lines) ?? [];
  const unread = answer?.count ?? lines.filter(({ at }) => at > (lastLook ?? "")).length;

  function show(next: boolean): void {
    setOpen(next);
    if (next) return;
    // A shorter span may have left out some of the news.
    if (result && (span === "new" || result.since <= (lastLook ?? ""))) remember(result.until);
    setSpan("new");
  }
  useShortcut("u", () => show(true));

  return (
    <Popover
      label="Catch up"
      open={open}
      onOpenChange={show}
      className="flex max-h-[min(40rem,80dvh)] w-120 flex-col"
      trigger={
        <Button size="small" aria-keyshortcuts="U" title="Catch up (U)">
          <History />
          <span className="max-wide:sr-only">Catch up</span>
          {unread > 0 && (
            <span className="rounded-full bg-accent-wash px-1.5 text-2xs text-accent tabular-nums">
              {unread} <span className="sr-only">new</span>
            </span>
          )}
        </Button>
      }
    >
      <div className="flex flex-wrap items-center justify-between gap-2 border-b px-3.5 py-2">
        <p className="font-semibold">Since {result ? <Time at={result.since} /> : "…"}</p>
        <Segmented label="Since" segments={SPANS} value={span} onChange={setSpan} />
      </div>
      <div className="divide-y overflow-y-auto">
        <RefusalNote refusal={refusal} />
        {!result && !refusal && <Waiting>Reading what happened…</Waiting>}
        {result?.groups.length === 0 && <EmptyState icon={CheckCheck} title="Nothing new" />}
        {result && <DigestList digest={result} onFollow={() => show(false)} />}
      </div>
    </Popover>
  );
}
