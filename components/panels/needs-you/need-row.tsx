import clsx from "clsx";
import { Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { evidenceBadge } from "@/components/parts/looks/card";
import { ClientContext } from "@/components/store/context";
import { useFeedLater } from "@/components/store/use-later";
import { useHasManyWorkspaces, type LabelledWorkspace } from "@/components/store/workspaces";
import { Badge } from "@/components/ui/badge";
import { Sentence } from "@/components/ui/sentence";
import { Age } from "@/components/ui/time";
import { NEED_KINDS, type Need } from "@/lib/views/needs/rules/need";
import { KIND_ICONS } from "./looks";
import { NeedButton, Open } from "./need-button";
import { Question } from "./question";

interface NeedRowProps {
  need: Need;
  /** The workspace that its buttons act on, whichever is open. */
  from: LabelledWorkspace;
  compact?: boolean;
  /** A compact row that has no room for the action to approve, and so cannot answer it. */
  folded?: boolean;
}

/** A compact row keeps to one line, except that a command to approve is never cut short. */
export function NeedRow({ need, from, compact = false, folded = false }: NeedRowProps): ReactNode {
  const { kind, reason, detail, since, actions, approval } = need;
  const Icon = KIND_ICONS[kind];
  const hasMany = useHasManyWorkspaces();
  return (
    <li
      data-need={kind}
      className={clsx(
        "flex flex-wrap items-start",
        compact ? "gap-x-2 py-0.75 pr-2 pl-3 text-xs" : "gap-x-3 gap-y-1 px-4 py-2.5",
      )}
    >
      <span className="flex h-6 shrink-0 items-center gap-1.5 text-xs font-semibold sm:w-26">
        <Icon className="text-caution" />
        {NEED_KINDS[kind]}
      </span>
      {hasMany && <Origin workspace={from} compact={compact} />}
      <div
        className={clsx(
          "min-w-0 flex-1 basis-40 wrap-anywhere max-sm:order-last max-sm:basis-full",
          compact ? "py-1" : "py-0.5",
        )}
      >
        <p
          title={compact ? reason : undefined}
          className={clsx(compact && kind !== "request" && "line-clamp-2 sm:line-clamp-1")}
        >
          {approval && folded ? <code>{approval.line}</code> : <Sentence text={reason} />}
          {compact && kind === "prompt" && <span className="text-muted"> · {detail}</span>}
        </p>
        {approval && !compact && <Question approval={approval} compact={false} />}
        {!compact && detail && (
          <p className="mt-1 line-clamp-3 border-l-2 pl-2 text-muted">
            {/* A prompt may quote a command, whose backticks are part of it. */}
            {kind === "prompt" ? detail : <Sentence text={detail} />}
          </p>
        )}
      </div>
      <div className="ml-auto flex flex-wrap items-center justify-end gap-1.5">
        <ClientContext value={from.client}>
          {compact && kind === "claim" && need.task && <VerdictOf task={need.task.name} />}
          <span className="min-w-6 text-right text-2xs leading-6 text-muted">{since && <Age since={since} />}</span>
          {approval && folded ? (
            <Open label="Read it and answer" at={{ view: "needs-you" }} />
          ) : (
            actions.map((action) => <NeedButton key={action.label} need={need} action={action} />)
          )}
        </ClientContext>
      </div>
      {approval && compact && !folded && (
        <div className="order-last basis-full wrap-anywhere sm:pl-28">
          <Question approval={approval} compact />
        </div>
      )}
    </li>
  );
}

/** The line may be cut before it comes to the verdict. */
function VerdictOf({ task }: { task: string }): ReactNode {
  const evidence = useFeedLater(({ snapshot }) => snapshot?.state.tasks.find(({ name }) => name === task)?.evidence);
  return evidence && <Badge {...evidenceBadge(evidence)} />;
}

function Origin({ workspace, compact }: { workspace: LabelledWorkspace; compact: boolean }): ReactNode {
  const { label, machine, root, online } = workspace;
  return (
    <span
      className={clsx(
        "flex min-w-0 items-center gap-x-1.5 gap-y-1 py-0.5 max-sm:order-last max-sm:basis-full",
        compact ? "sm:max-w-72 sm:min-w-24" : "flex-wrap sm:w-40",
      )}
    >
      <span
        title={`${root} on ${machine}`}
        className={clsx("text-xs leading-5 font-medium", compact ? "truncate" : "wrap-anywhere")}
      >
        {label}
      </span>
      {!online && <Badge tone="caution" icon={Unplug} label="Offline" />}
    </span>
  );
}
