import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { actorName } from "@/components/parts/actor-name";
import { COLLISION } from "@/components/parts/collisions";
import { EventTime } from "@/components/parts/event-time";
import { VerdictBadges } from "@/components/parts/guard-verdict";
import { describeEvent } from "@/components/parts/looks/event";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Sentence } from "@/components/ui/sentence";
import { isBreach, wasStopped } from "@/lib/activity/breaches";
import { withShortIds } from "@/lib/base/actor";
import { count } from "@/lib/base/words";
import { idFromName, shortId } from "@/lib/fcop/names";
import type { Collision } from "@/lib/sharing/collisions/collisions";
import { EventDetail } from "./event-detail";
import type { StreamRow } from "./nesting";

interface EventRowProps extends StreamRow {
  collision?: Collision;
  expanded: boolean;
  folded: boolean;
  onExpand: () => void;
  onFold: (branch: string) => void;
}

export function EventRow({ event, branch, collision, expanded, folded, onExpand, onFold }: EventRowProps): ReactNode {
  const { kind, text, monospace, faint, aside, outcome } = describeEvent(event);
  // Nearly every call is green, so only an opened event says so.
  const guard = event.guard?.colour !== "green" || isBreach(event) ? event.guard : undefined;
  const Text = monospace ? "code" : "span";
  const isHead = branch?.head === event;
  const isNested = branch !== null && !(isHead && event.kind === "subagent_start");
  return (
    <div data-event={event.kind} data-nested={isNested} className={clsx(expanded && "bg-canvas")}>
      <div className="flex items-center hover:bg-canvas">
        <button
          aria-expanded={expanded}
          onClick={onExpand}
          className="flex h-6 min-w-0 flex-1 items-center gap-2 px-3 text-left text-xs @4xl:gap-3"
        >
          <span className="min-w-14 shrink-0 text-2xs text-muted @max-md:hidden">
            <EventTime event={event} />
          </span>
          <span title={event.agent} className="w-16 shrink-0 truncate @4xl:w-30">
            <span className="font-medium">{actorName(event)}</span>
            {event.subagent && <span className="text-muted"> › {withShortIds(event.subagent)}</span>}
          </span>
          <span
            title={event.task ?? undefined}
            className="min-w-6 shrink-0 text-2xs text-muted tabular-nums @max-md:hidden"
          >
            {event.task && shortId(idFromName(event.task))}
          </span>
          <span className="w-16 shrink-0 truncate text-2xs text-muted @max-md:hidden @4xl:w-22">{kind}</span>
          {isNested && <span aria-hidden className="ml-1.5 w-px self-stretch bg-line-strong" />}
          <Text className={clsx("min-w-0 flex-1 truncate", faint && "text-muted")}>
            {monospace ? text : <Sentence text={text} />}
          </Text>
          {aside && <span className="shrink-0 text-2xs text-muted tabular-nums @max-xl:hidden">{aside}</span>}
          {collision && <Badge {...COLLISION} />}
          {guard && (
            <span className="max-w-32 shrink-0 truncate text-2xs text-muted @max-4xl:hidden">{guard.rule}</span>
          )}
          {guard && <VerdictBadges verdict={guard} />}
          {outcome && !wasStopped(event) && (
            <span className={clsx("flex shrink-0", isBreach(event) && "@max-xl:hidden")}>
              <Badge {...outcome} />
            </span>
          )}
        </button>
        {isHead && branch.steps > 0 && (
          <Button
            variant="quiet"
            size="small"
            aria-expanded={!folded}
            title={folded ? "Show this sub-agent's steps" : "Hide this sub-agent's steps"}
            className="mr-2 -ml-2"
            onClick={() => onFold(branch.key)}
          >
            <ChevronRight className={clsx(!folded && "rotate-90")} />
            {count(branch.steps, "step")}
            {branch.problems > 0 && <span className="text-caution">· {count(branch.problems, "problem")}</span>}
          </Button>
        )}
      </div>
      {expanded && <EventDetail event={event} collision={collision} />}
    </div>
  );
}
