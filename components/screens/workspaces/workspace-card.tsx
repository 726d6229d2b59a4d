import clsx from "clsx";
import { Lock, Monitor, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { KIND_ICONS } from "@/components/panels/needs-you/looks";
import { useNeeds } from "@/components/panels/needs-you/use-needs";
import { Liveness } from "@/components/parts/liveness";
import { STAGE_LOOKS } from "@/components/parts/looks/task";
import { searchWith, searchForWorkspace } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { useTasksLater } from "@/components/store/use-later";
import type { LabelledWorkspace } from "@/components/store/workspaces";
import { Badge } from "@/components/ui/badge";
import { Total } from "@/components/ui/heading";
import { Link } from "@/components/ui/link";
import { Sentence } from "@/components/ui/sentence";
import { BOARD_STAGES } from "@/lib/fcop/envelope";
import { USUAL_SCOPE } from "@/lib/views/board/filter";
import { shortId } from "@/lib/fcop/names";
import { agentLabel } from "@/lib/seats/names";
import { NEED_KINDS } from "@/lib/views/needs/rules/need";
import { LastHeard } from "./last-heard";

const MAX_NEEDS = 3;
const PART = "space-y-1.5 px-3.5 py-2.5 text-xs";

export function WorkspaceCard({ workspace }: { workspace: LabelledWorkspace }): ReactNode {
  const { workspace: id, label, machine, root, local, online } = workspace;
  const { format, readOnly } = useWorkspace((state) => state.info);
  return (
    <article aria-label={label} data-workspace={id} data-online={online} className="rounded-lg border bg-surface">
      <div className={clsx(PART, "text-muted")}>
        <div className="flex items-start justify-between gap-2">
          <h3 className="text-sm font-semibold wrap-anywhere text-ink">
            <Link search={searchForWorkspace(id)} className="hover:underline">
              {label}
            </Link>
          </h3>
          {readOnly && <Badge tone="neutral" icon={Lock} label="Read-only" title={readOnly} />}
        </div>
        <p className="flex items-center gap-1.5">
          <Monitor className="shrink-0" />
          <span className="max-w-2/3 shrink-0 truncate">{local ? `${machine} (here)` : machine}</span>
          <code title={root} className="truncate">
            {root}
          </code>
        </p>
      </div>
      {!online && (
        <p className="flex items-center gap-1.5 border-t bg-caution-wash px-3.5 py-1.5 text-xs text-caution">
          <Unplug />
          <span>
            <strong className="font-semibold">Offline.</strong> <LastHeard listing={workspace} />
          </span>
        </p>
      )}
      <div className={clsx("divide-y border-t", !online && "grayscale")}>
        {format === null ? (
          <p className={clsx(PART, "text-muted")}>This project has no workspace yet. Open it to create one.</p>
        ) : (
          <>
            <Stages />
            <SeatsAtWork workspace={workspace} />
            <Needs workspace={id} />
          </>
        )}
      </div>
    </article>
  );
}

/** As on the board, void tasks and past sessions are not counted. */
function Stages(): ReactNode {
  const tasks = useTasksLater();
  return (
    <dl className="grid grid-cols-4 px-3.5 py-2.5">
      {BOARD_STAGES.map((stage) => (
        <div key={stage}>
          <dt className="text-xs text-muted">{STAGE_LOOKS[stage].label}</dt>
          <dd data-count={stage} className="text-lg font-semibold tabular-nums">
            {tasks.filter((task) => task.stage === stage && USUAL_SCOPE.matches(task)).length}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function SeatsAtWork({ workspace: { workspace, online } }: { workspace: LabelledWorkspace }): ReactNode {
  const held = useWorkspace(({ seats }) => seats.seats).filter(({ holder }) => holder !== null);
  if (held.length === 0) return <p className={clsx(PART, "text-muted")}>No agent is in a seat</p>;
  return (
    <ul aria-label="Seats" className={PART}>
      {held.map(({ seat, task, presence }) => (
        <li key={seat} className="flex items-center gap-2">
          <span className="min-w-11 font-semibold">{seat}</span>
          <span className="truncate text-muted">{presence && agentLabel(presence)}</span>
          {task && (
            <Link search={searchWith(searchForWorkspace(workspace), "task", task.name)} className="shrink-0 underline">
              on {shortId(task.id)}
            </Link>
          )}
          {/* Nobody knows whether an agent on a silent machine is still working. */}
          <span className="ml-auto">{online && presence && <Liveness presence={presence} />}</span>
        </li>
      ))}
    </ul>
  );
}

function Needs({ workspace }: { workspace: string }): ReactNode {
  const needs = useNeeds();
  if (needs.length === 0) return <p className={clsx(PART, "text-muted")}>Nothing needs you</p>;
  return (
    <div className={PART}>
      <Link search={searchForWorkspace(workspace, "needs-you")} className="block font-semibold hover:underline">
        Needs you
        <Total value={needs.length} />
      </Link>
      <ul className="space-y-1.5">
        {needs.slice(0, MAX_NEEDS).map(({ id, kind, reason }) => {
          const Icon = KIND_ICONS[kind];
          return (
            <li key={id} title={reason} className="flex items-center gap-1.5">
              <Icon className="shrink-0 text-caution" />
              <span className="shrink-0 font-medium text-caution">{NEED_KINDS[kind]}</span>
              <span className="truncate">
                <Sentence text={reason} />
              </span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
