import { ArrowLeft, Columns2, Rows2 } from "lucide-react";
import { lazy, Suspense, useMemo, type ReactNode } from "react";
import { TaskFoot } from "@/components/panels/task/task-foot";
import { useTaskDetail } from "@/components/panels/task/use-task-detail";
import { verdictLook } from "@/components/parts/looks/evidence";
import { navigate, useSearch } from "@/components/store/address";
import { searchForReview } from "@/components/store/review";
import { useDraft } from "@/components/store/use-draft";
import { useQuery } from "@/components/store/use-query";
import { Badge } from "@/components/ui/badge";
import { Callout, RefusalNote } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Segmented } from "@/components/ui/segmented";
import { Select } from "@/components/ui/select";
import { useIsAtLeast } from "@/components/ui/use-media";
import { useShortcut } from "@/components/ui/use-shortcut";
import { count, shortHash } from "@/lib/base/words";
import { DIFF_LIMITS } from "@/lib/evidence/change/diff";
import { shortId } from "@/lib/fcop/names";
import type { TaskCard, TaskDetail, TaskDiff } from "@/lib/views/tasks/views";
import { isOneCommit, lastJudged, notesOf, spanOf } from "./scope";
import { Summary } from "./summary";

const DiffView = lazy(() => import("@/components/panels/diff/diff-view"));

const LAYOUTS = [
  { value: "unified", label: "Unified", icon: Rows2 },
  { value: "split", label: "Split", icon: Columns2 },
] as const;

/** One task, with all the room: the claim and the verdict above its diff. */
export function ReviewScreen({ card, scope }: { card: TaskCard; scope: string }): ReactNode {
  const { result: detail, refusal } = useTaskDetail(card);
  const search = useSearch();
  const [layout, setLayout] = useDraft<"unified" | "split">("diff layout", "unified");
  const isWide = useIsAtLeast("lg");
  const board = searchForReview(search, null);
  useShortcut("D", () => navigate("pushState", board));
  useShortcut("S", () => setLayout(layout === "split" ? "unified" : "split"));

  return (
    <section aria-label="Review" className="@container flex min-h-0 flex-1 flex-col max-lg:h-dvh max-lg:flex-none">
      <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-3 py-1.5">
        <Link
          search={board}
          className="flex h-6 items-center gap-1 rounded-md px-1.5 text-xs font-medium text-muted hover:bg-wash"
        >
          <ArrowLeft />
          Back
        </Link>
        <code className="text-muted">{shortId(card.id)}</code>
        <h2 title={card.title} className="min-w-0 flex-1 basis-40 truncate text-base font-semibold tracking-tight">
          {card.title}
        </h2>
        {detail && <Badge {...verdictLook(detail.evidence.verdict, true)} />}
        {detail && <ScopeSelect detail={detail} revision={card.revision} scope={scope} />}
        {isWide && <Segmented label="Layout" segments={LAYOUTS} value={layout} onChange={setLayout} />}
      </div>
      <RefusalNote refusal={refusal} />
      {detail && (
        <>
          <Change
            key={scope}
            detail={detail}
            revision={card.revision}
            scope={scope}
            split={isWide && layout === "split"}
          />
          <div className="sticky bottom-0 z-2 shrink-0 bg-surface">
            <TaskFoot card={card} detail={detail} inReview />
          </div>
        </>
      )}
    </section>
  );
}

interface ScopeProps {
  detail: TaskDetail;
  revision: string;
  scope: string;
}

function ScopeSelect({ detail, revision, scope }: ScopeProps): ReactNode {
  const commits = useQuery("task commits", { task: detail.path }, revision).result ?? [];
  const options = [
    ...(lastJudged(detail) ? [{ value: "since", label: "Since my last judgment" }] : []),
    ...commits
      .filter(({ hash }) => commits.length > 1 || hash === scope)
      .map(({ hash, subject }) => ({ value: hash, label: `${shortHash(hash)} ${subject}` })),
  ];
  if (options.length === 0) return null;
  return (
    <Select
      label="Changes shown"
      any="All changes"
      options={options}
      value={options.some(({ value }) => value === scope) ? scope : ""}
      onChange={(value) => navigate("replaceState", searchForReview(location.search, value || "all"))}
    />
  );
}

function Change({ detail, revision, scope, split }: ScopeProps & { split: boolean }): ReactNode {
  const span = spanOf(scope, detail);
  const version = `${span.to ?? revision} ${detail.evidence.digest}`;
  const { result, refusal } = useQuery("task change", { task: detail.path, ...span }, version);
  const diff = refusal?.code === "not_found" ? null : result;
  const notes = useMemo(() => notesOf(scope, detail), [scope, detail]);
  const canBlock = detail.actions.some(({ action }) => action === "block");

  const head = (
    <>
      <Summary detail={detail} />
      <div className="space-y-2 px-4 pb-3 empty:hidden">
        <RefusalNote refusal={refusal} />
        {diff ? <Caveats diff={diff} /> : !refusal && <p className="text-muted">Reading the diff…</p>}
      </div>
    </>
  );
  const bare = <div className="min-h-0 flex-1 overflow-y-auto lg:pl-64">{head}</div>;
  if (!diff?.files.length) return bare;
  return (
    <Suspense fallback={bare}>
      <DiffView
        task={detail.name}
        diff={diff}
        notes={notes}
        split={split}
        takesComments={canBlock && !isOneCommit(scope)}
      >
        {head}
      </DiffView>
    </Suspense>
  );
}

function Caveats({ diff: { files, omitted, to } }: { diff: TaskDiff }): ReactNode {
  const unread = omitted + files.filter(({ unshown }) => unshown === "past_limit").length;
  if (files.length === 0) return <Callout tone="neutral">No file has changed.</Callout>;
  return (
    <>
      {!to && <Callout tone="neutral">Nothing is delivered yet. These are the working files, as they are now.</Callout>}
      {unread > 0 && (
        <Callout tone="caution">
          The lines of {count(unread, "file")} are not shown. The limit is {DIFF_LIMITS.files.toLocaleString("en")}{" "}
          files or {DIFF_LIMITS.lines.toLocaleString("en")} changed lines.
        </Callout>
      )}
    </>
  );
}
