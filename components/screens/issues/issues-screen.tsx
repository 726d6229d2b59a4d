import { CircleDot, Plus, SearchX } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo } from "react";
import { compose, useMayCreate } from "@/components/panels/create/composer";
import { navigate, searchForIssue, useParameter } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { ListAndDetail, Screen, Waiting } from "@/components/ui/screen";
import { Segmented } from "@/components/ui/segmented";
import { useShortcut } from "@/components/ui/use-shortcut";
import { VirtualList } from "@/components/ui/virtual-list";
import type { Issue } from "@/lib/views/tasks/views";
import { IssuePanel } from "./issue-panel";
import { IssueRow } from "./issue-row";

const CLOSED = "?view=issues&state=closed";

function issueKey(issue: Issue): string {
  return issue.path;
}

function searchFor({ id, path }: Issue, issues: readonly Issue[]): string {
  return searchForIssue(id, issues.some((other) => other.id === id && other.path !== path) ? path : null);
}

/** The list shows the open issues or the closed ones: whichever the selected issue is among. */
export function IssuesScreen(): ReactNode {
  const wanted = useParameter("issue");
  const wantedPath = useParameter("at");
  const wantsClosed = useParameter("state") === "closed";
  const mayCreate = useMayCreate();
  const revision = useWorkspace(({ openItems }) => openItems.revision);
  const { result, refusal } = useQuery("issue list", { all: true }, `${revision} ${wanted}`);
  const issues = useMemo(() => result?.toReversed() ?? [], [result]);

  const named = issues.filter(({ id }) => id.toLowerCase() === wanted?.toLowerCase());
  const selected = named.find(({ path }) => path === wantedPath) ?? named[0];
  const showsOpen = selected?.open ?? !wantsClosed;
  const shown = issues.filter(({ open }) => open === showsOpen);
  const openTotal = issues.filter(({ open }) => open).length;

  // Writing the choice down keeps a newer issue from taking the place of the one being read.
  const first = wanted === null && shown[0] ? searchFor(shown[0], issues) : null;
  useLayoutEffect(() => {
    if (first) navigate("replaceState", first);
  }, [first]);

  function step(by: number): void {
    const next = shown[shown.findIndex((issue) => issue === selected) + by];
    if (next) navigate("replaceState", searchFor(next, issues));
  }
  useShortcut("J", () => step(1));
  useShortcut("K", () => step(-1));

  return (
    <Screen
      title="Issues"
      bar={
        <>
          <Segmented
            label="Show"
            segments={[
              { value: "open", label: result ? `Open ${openTotal}` : "Open" },
              { value: "closed", label: result ? `Closed ${issues.length - openTotal}` : "Closed" },
            ]}
            value={showsOpen ? "open" : "closed"}
            onChange={(state) => navigate("replaceState", state === "open" ? "?view=issues" : CLOSED)}
          />
          {mayCreate && (
            <Button size="small" shortcut="I" className="ml-auto" onClick={() => compose("issue")}>
              <Plus />
              New issue
            </Button>
          )}
        </>
      }
    >
      <RefusalNote refusal={refusal} />
      {!result && !refusal && <Waiting>Reading the issues…</Waiting>}
      {result && (
        <ListAndDetail
          list={
            shown.length > 0 && (
              <VirtualList
                label={showsOpen ? "Open issues" : "Closed issues"}
                items={shown}
                keyOf={issueKey}
                rowHeight={58}
                reveal={selected?.path}
              >
                {(issue) => <IssueRow issue={issue} search={searchFor(issue, issues)} selected={issue === selected} />}
              </VirtualList>
            )
          }
        >
          {selected && <IssuePanel key={selected.path} issue={selected} />}
          {!selected && wanted !== null && (
            <EmptyState icon={SearchX} title="No such issue">
              <code className="wrap-anywhere">{wanted}</code>
            </EmptyState>
          )}
          {shown.length === 0 && wanted === null && (
            <EmptyState icon={CircleDot} title={showsOpen ? "No open issues" : "No closed issues"}>
              <p>
                An issue records what stands in the way of work. Agents raise one with <code>holdpoint issue new</code>.
              </p>
            </EmptyState>
          )}
        </ListAndDetail>
      )}
    </Screen>
  );
}
