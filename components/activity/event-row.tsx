import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import { eventKey, type StreamEvent } from "@/lib/activity/event";
import { idOf, shortId } from "@/lib/fcop/names";
import { lineOf } from "./lines";
import { ShellOutput } from "./shell-output";

const ALWAYS_FITS = 24;

interface EventRowProps {
  event: StreamEvent;
  expanded: boolean;
  onToggle: (key: string) => void;
}

function mayBeCut(text: string): boolean {
  return text.length > ALWAYS_FITS || text.includes("\n");
}

function originOf({ agent, tool, subagent, cwd = "." }: StreamEvent): string {
  const parts = [`By ${agent}`, tool, subagent && `sub-agent ${subagent}`, cwd !== "." && `in ${cwd}`];
  return parts.filter(Boolean).join(" · ");
}

export const EventRow = memo(function EventRow({ event, expanded, onToggle }: EventRowProps): ReactNode {
  const { kind, text, monospace, aside, outcome } = lineOf(event);
  const Text = monospace ? "code" : "span";
  return (
    <div data-event={event.kind} className={clsx(expanded && "bg-canvas")}>
      <button
        aria-expanded={expanded}
        onClick={() => onToggle(eventKey(event))}
        className="flex h-7 w-full items-center gap-3 px-4 text-left hover:bg-canvas"
      >
        <span className="w-20 shrink-0 text-xs text-muted max-sm:hidden">
          <Time at={event.at} seconds />
        </span>
        <span title={event.agent} className="w-16 shrink-0 truncate text-xs sm:w-24">
          <span className={event.seat ? "font-semibold" : "text-muted"}>{event.seat ?? event.agent}</span>
          {event.subagent && <span className="text-muted"> › sub</span>}
        </span>
        <span
          title={event.task ?? undefined}
          className="w-9 shrink-0 truncate text-xs text-muted tabular-nums max-md:hidden"
        >
          {event.task && shortId(idOf(event.task))}
        </span>
        <span className="w-22 shrink-0 text-xs text-muted max-sm:hidden">{kind}</span>
        <Text className="min-w-0 flex-1 truncate">{text}</Text>
        {aside && <span className="shrink-0 text-xs text-muted tabular-nums max-sm:hidden">{aside}</span>}
        {outcome && <Badge {...outcome} />}
      </button>
      {expanded && (
        <div className="space-y-1.5 border-b px-4 pt-1 pb-2.5 md:pl-91">
          {mayBeCut(text) && <Text className="block wrap-anywhere whitespace-pre-wrap">{text}</Text>}
          {event.kind === "shell" && <ShellOutput event={event} />}
          <p className="text-xs text-muted">{originOf(event)}</p>
        </div>
      )}
    </div>
  );
});
