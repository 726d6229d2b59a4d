import { Armchair, LoaderCircle, Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { useCommand } from "@/components/store/use-command";
import { Badge } from "@/components/ui/badge";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { Total } from "@/components/ui/heading";
import { withShortIds } from "@/lib/base/actor";
import type { TeamSeat, TeamStatus } from "@/lib/team/status";
import { CurrentRow, PastRow, QueuedRow } from "./rows";

const MAX_QUEUED = 8;

export function MemberCard({ member, team }: { member: TeamSeat; team: TeamStatus }): ReactNode {
  const { seat, command, worktree, paused, heldBy, unseated, current, queue, recent } = member;
  const toggle = useCommand(paused ? "team resume" : "team pause");
  const verb = paused ? "Resume" : "Pause";

  return (
    <section aria-label={seat} className="divide-y rounded-lg border bg-surface text-xs">
      <div className="space-y-1.5 px-3.5 py-2.5">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="text-sm font-semibold">{seat}</h3>
          {current && <Badge label="In a turn" tone="accent" icon={LoaderCircle} />}
          {paused && <Badge label={current ? "Pauses after it" : "Paused"} tone="caution" icon={Pause} />}
          {heldBy && <Badge label={`Held by ${withShortIds(heldBy)}`} tone="caution" icon={Armchair} />}
          {!current && queue.length === 0 && <span className="text-muted">Nothing to do</span>}
          <CommandButton runs={toggle} input={{ seat }} aria-label={`${verb} ${seat}`} className="ml-auto">
            {paused ? <Play /> : <Pause />} {verb}
          </CommandButton>
        </div>
        <p className="wrap-anywhere text-muted">
          <code>{command}</code>
          {worktree && " · in its own worktree"}
        </p>
        {heldBy && <p className="text-muted">The team starts nothing here until that agent leaves the seat.</p>}
        {unseated && <p className="text-caution">The running team does not hold this seat. Restart it to fill it.</p>}
        <RefusalNote refusal={toggle.refusal} />
      </div>
      {current && (
        <Rows title="Now">
          <CurrentRow turn={current} limits={team.limits} />
        </Rows>
      )}
      {queue.length > 0 && (
        <Rows title="Queued" total={queue.length}>
          {queue.slice(0, MAX_QUEUED).map((job) => (
            <QueuedRow key={job.task.name} job={job} />
          ))}
          {queue.length > MAX_QUEUED && <li className="text-muted">and {queue.length - MAX_QUEUED} more</li>}
        </Rows>
      )}
      {recent.length > 0 && (
        <Rows title="Recent turns">
          {recent.map((turn) => (
            <PastRow key={turn.startedAt} turn={turn} />
          ))}
        </Rows>
      )}
    </section>
  );
}

function Rows({ title, total, children }: { title: string; total?: number; children: ReactNode }): ReactNode {
  return (
    <div className="items-baseline gap-3 px-3.5 py-2.5 max-sm:space-y-1.5 sm:flex">
      <h4 className="w-24 shrink-0 leading-5 font-semibold">
        {title}
        {total !== undefined && <Total value={total} />}
      </h4>
      <ol aria-label={title} className="min-w-0 flex-1 space-y-2">
        {children}
      </ol>
    </div>
  );
}
