import type { ReactNode } from "react";
import { CollisionNote } from "@/components/parts/collisions";
import { VerdictReasons } from "@/components/parts/guard-verdict";
import { describeEvent } from "@/components/parts/looks/event";
import { Patches } from "@/components/parts/patch/patch";
import { useQuery } from "@/components/store/use-query";
import { RefusalNote } from "@/components/ui/callout";
import { eventKey, type StreamEvent } from "@/lib/activity/event";
import { diffFileName } from "@/lib/history/insights/actions";
import type { Collision } from "@/lib/sharing/collisions/collisions";

const ALWAYS_FITS = 24;
/** Many events can share one moment. */
const NEIGHBOURS = 100;
const COMMAND_START = 200;

function describeOrigin({ agent, tool, subagent, cwd = ".", approximate }: StreamEvent): string {
  const parts = [
    `By ${agent}`,
    tool,
    subagent && `sub-agent ${subagent}`,
    cwd !== "." && `in ${cwd}`,
    approximate && "time approximate",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The stream leaves out output and the end of long text, so the whole event is read when it is opened. */
export function EventDetail({ event, collision }: { event: StreamEvent; collision?: Collision }): ReactNode {
  const { agent, kind, at } = event;
  const revision = event.kind === "shell" ? event.exit.kind : "";
  const search = event.kind === "shell" ? event.command.slice(0, COMMAND_START) : undefined;
  const { result, refusal } = useQuery(
    "activity",
    { agent, kind: [kind], search, until: at, limit: NEIGHBOURS },
    revision,
  );
  const whole = result?.find((other) => eventKey(other) === eventKey(event));
  const { text, monospace } = describeEvent(whole ?? event);
  const Text = monospace ? "code" : "p";

  return (
    <div className="space-y-1.5 border-b px-4 pt-1 pb-2.5 md:pl-97">
      {(text.length > ALWAYS_FITS || text.includes("\n")) && (
        <Text className="block wrap-anywhere whitespace-pre-wrap">{text}</Text>
      )}
      {event.guard && <VerdictReasons verdict={event.guard} />}
      {collision && <CollisionNote collision={collision} agent={agent} />}
      {whole?.guard?.diff && <Patches patch={whole.guard.diff} path={diffFileName(whole)} />}
      <RefusalNote refusal={refusal} />
      {whole?.kind === "shell" && whole.output ? (
        <pre className="max-h-60 overflow-auto rounded-md border bg-surface p-2 text-xs">{whole.output}</pre>
      ) : (
        kind === "shell" &&
        event.guard?.outcome !== "denied" &&
        !refusal && (
          <p className="text-xs text-muted">
            {whole ? "No output was recorded." : result ? "Its output was not found." : "Reading the output…"}
          </p>
        )
      )}
      <p className="text-xs text-muted">{describeOrigin(event)}</p>
    </div>
  );
}
