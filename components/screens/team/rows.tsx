import { ArrowRight, CircleQuestionMark, Hourglass, Minus, RotateCw, Square, TimerOff, X } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { TaskAnchor } from "@/components/parts/task-anchor";
import { useCommand } from "@/components/store/use-command";
import { Badge, type Look } from "@/components/ui/badge";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { Time } from "@/components/ui/time";
import { formatDuration } from "@/lib/base/duration";
import { capitalised } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import type { Limits } from "@/lib/settings/team";
import { describeHold, type Job } from "@/lib/team/plan";
import type { ShownTurn } from "@/lib/team/status";
import { JOB_WORDS, turnCount } from "@/lib/team/words";

/** None is green: a turn that ended well says nothing about the work. */
const ENDING_LOOKS: Record<NonNullable<ShownTurn["end"]>["outcome"], Look> = {
  progress: { label: "Ended", tone: "outline", icon: ArrowRight },
  no_progress: { label: "No progress", tone: "caution", icon: Minus },
  crashed: { label: "Crashed", tone: "fail", icon: X },
  timed_out: { label: "Timed out", tone: "fail", icon: TimerOff },
  stopped: { label: "Stopped", tone: "neutral", icon: Square },
  lost: { label: "End unknown", tone: "caution", icon: CircleQuestionMark },
};

export function CurrentRow({ turn, limits }: { turn: ShownTurn; limits: Limits }): ReactNode {
  const elapsed = formatDuration(useSecond() - Date.parse(turn.startedAt));
  return (
    <Row kind={turn.job} task={turn.task} below={turn.log && <Log file={turn.log} />}>
      {turnCount(turn, limits)} · for {elapsed}
    </Row>
  );
}

export function QueuedRow({ job: { kind, task, hold } }: { job: Job }): ReactNode {
  const retry = useCommand("team retry");
  return (
    <Row kind={kind} task={task} below={<RefusalNote refusal={retry.refusal} />}>
      {hold?.why === "backoff" && <BackOff until={hold.until} />}
      {hold && hold.why !== "backoff" && <Badge label={describeHold(hold)} tone="caution" icon={Hourglass} />}
      {hold?.why === "limit" && (
        <CommandButton
          runs={retry}
          input={{ task: task.name }}

          aria-label={`Retry ${shortId(task.id)}`}
        >
          <RotateCw /> Retry
        </CommandButton>
      )}
    </Row>
  );
}

export function PastRow({ turn: { job, task, number, startedAt, log, end } }: { turn: ShownTurn }): ReactNode {
  const below = (
    <>
      {end?.detail && <p className="wrap-anywhere text-muted">{end.detail}</p>}
      {log && end?.outcome !== "progress" && <Log file={log} />}
    </>
  );
  return (
    <Row kind={job} task={task} below={below}>
      <span>
        turn {number} · <Time at={startedAt} />
        {end?.at && ` · ${formatDuration(Date.parse(end.at) - Date.parse(startedAt))}`}
      </span>
      {end && <Badge {...ENDING_LOOKS[end.outcome]} />}
    </Row>
  );
}

interface JobRowProps extends Pick<Job, "kind" | "task"> {
  below: ReactNode;
  children: ReactNode;
}

function Row({ kind, task, below, children }: JobRowProps): ReactNode {
  return (
    <li className="space-y-0.5">
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-0.5">
        <p className="min-w-0 leading-5 wrap-anywhere">
          <span className="text-muted">{capitalised(JOB_WORDS[kind])}</span>{" "}
          <TaskAnchor task={task}>
            {shortId(task.id)} {task.title}
          </TaskAnchor>
        </p>
        <div className="flex max-w-full flex-wrap items-center gap-2 text-muted tabular-nums">{children}</div>
      </div>
      {below}
    </li>
  );
}

function Log({ file }: { file: string }): ReactNode {
  return (
    <p className="wrap-anywhere text-muted">
      Output: <code className="select-all">{file}</code>
    </p>
  );
}

function BackOff({ until }: { until: string }): ReactNode {
  const left = Date.parse(until) - useSecond();
  return (
    <Badge
      label={left > 0 ? `Next try in ${formatDuration(left)}` : "Next try is due"}
      tone="neutral"
      icon={Hourglass}
    />
  );
}

function everySecond(onTick: () => void): () => void {
  const timer = setInterval(onTick, 1000);
  return () => clearInterval(timer);
}

const thisSecond = (): number => Math.floor(Date.now() / 1000) * 1000;

function useSecond(): number {
  return useSyncExternalStore(everySecond, thisSecond, thisSecond);
}
