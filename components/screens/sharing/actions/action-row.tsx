import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { actorName } from "@/components/parts/actor-name";
import { VerdictBadges, VerdictReasons } from "@/components/parts/guard-verdict";
import { Patches } from "@/components/parts/patch/patch";
import { useQuery } from "@/components/store/use-query";
import { Button } from "@/components/ui/button";
import { Callout, RefusalNote } from "@/components/ui/callout";
import { Time } from "@/components/ui/time";
import { eventKey } from "@/lib/activity/event";
import { callText, eventCommit, diffFileName, type ListedAction, actionListName } from "@/lib/history/insights/actions";

export function ActionRow({ action }: { action: ListedAction }): ReactNode {
  const [open, setOpen] = useState(false);
  const { guard, agent, at, hasDiff } = action;
  return (
    <li data-action={guard.colour} className="space-y-1.5 px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
        <span title={agent} className="font-semibold text-ink">
          {actorName(action)}
        </span>
        <Time at={at} seconds />
        <VerdictBadges verdict={guard} />
        {actionListName(action) === "yellow" && <span title={guard.why}>{guard.rule}</span>}
        {hasDiff && (
          <Button variant="quiet" size="small" aria-expanded={open} className="ml-auto" onClick={() => setOpen(!open)}>
            <ChevronRight className={clsx(open && "rotate-90")} />
            Diff
          </Button>
        )}
      </div>
      <code className="line-clamp-6 wrap-anywhere whitespace-pre-wrap">{callText(action)}</code>
      {actionListName(action) === "red" && <VerdictReasons verdict={guard} />}
      {open && <Diff action={action} />}
    </li>
  );
}

function Diff({ action }: { action: ListedAction }): ReactNode {
  const { result, refusal } = useQuery(
    "action diff",
    { event: eventKey(action), at: action.at },
    eventCommit(action) ?? "",
  );
  if (!result)
    return refusal ? <RefusalNote refusal={refusal} /> : <p className="text-xs text-muted">Reading the diff…</p>;
  return (
    <>
      <Patches patch={result.patch} path={diffFileName(action)} />
      {result.truncated && <Callout tone="caution">This diff is cut short.</Callout>}
    </>
  );
}
