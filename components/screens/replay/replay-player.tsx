import { History } from "lucide-react";
import { use, useDeferredValue, useMemo, type ReactNode, memo, useLayoutEffect, useState } from "react";
import { MainScreen } from "@/components/screens/main/main-screen";
import { ClientProvider } from "@/components/store/client-provider";
import { ClientContext } from "@/components/store/context";
import { MomentContext } from "@/components/store/moment";
import { Callout } from "@/components/ui/callout";
import { Axis } from "@/lib/history/replay/axis";
import type { Recording } from "@/lib/history/replay/recording";
import { Replay } from "@/lib/history/replay/replay";
import { formatClock, formatDayAndClock, formatDay } from "./clock";
import { CopyLink } from "./copy-link";
import { MARK_KINDS, MARK_LOOKS, MarkShape } from "./mark-shape";
import { createReplayClient } from "./replay-client";
import { ReplayTimeline } from "./timeline";
import { Transport } from "./transport";
import { usePlayer } from "./use-player";

/** The live page's own panels, as they stood at `at`. */
const PastPanels = memo(function PastPanels({ replay, at }: { replay: Replay; at: string }): ReactNode {
  const past = useMemo(() => replay.at(at), [replay, at]);
  const live = use(ClientContext);
  const [client] = useState(() => createReplayClient(past, live));
  useLayoutEffect(() => client.show(past), [client, past]);
  return (
    <ClientProvider client={client}>
      <MomentContext value={at}>
        <MainScreen />
      </MomentContext>
    </ClientProvider>
  );
});

/** A recording's timeline over the panels that it drives. `children` are further tools for its bar. */
export function ReplayPlayer({ recording, children }: { recording: Recording; children?: ReactNode }): ReactNode {
  const replay = useMemo(() => new Replay(recording), [recording]);
  const axis = useMemo(
    () => new Axis([...new Set([recording.from, ...replay.moments, recording.to])]),
    [recording, replay],
  );
  const player = usePlayer(axis);
  // The playhead keeps up with the hand, and the panels follow as fast as they can.
  const shown = useDeferredValue(player.at);

  return (
    <>
      <section aria-label="Replay" className="shrink-0 border-b bg-surface">
        <div className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1.5 border-b bg-accent-wash/60 px-4 py-1.5">
          <p className="flex items-center gap-1.5 whitespace-nowrap">
            <History className="text-accent" />
            <strong className="font-semibold text-accent">This is the past</strong>
            <time dateTime={player.at} data-moment className="ml-1 min-w-38 tabular-nums">
              {formatDay(player.at)} <span className="font-semibold">{formatClock(player.at)}</span>
            </time>
          </p>
          <Transport axis={axis} marks={replay.marks} player={player} />
          <Legend replay={replay} />
          <div className="ml-auto flex items-center gap-1">
            <CopyLink at={player.at} />
            {children}
          </div>
        </div>
        {(recording.truncated || recording.lacksEarlierTasks) && <Truncation recording={recording} />}
        <ReplayTimeline replay={replay} axis={axis} player={player} />
      </section>
      <PastPanels replay={replay} at={shown} />
    </>
  );
}

function Legend({ replay }: { replay: Replay }): ReactNode {
  return (
    <ul aria-label="Marks" className="flex flex-wrap gap-x-3 text-xs text-muted">
      {MARK_KINDS.map((kind) => (
        <li key={kind} className="flex items-center gap-1">
          <MarkShape kind={kind} />
          {MARK_LOOKS[kind].label}{" "}
          <span className="text-ink tabular-nums">{replay.marks.filter((mark) => mark.kind === kind).length}</span>
        </li>
      ))}
    </ul>
  );
}

function Truncation({ recording: { events, to, truncated, lacksEarlierTasks } }: { recording: Recording }): ReactNode {
  return (
    <div className="px-4 pt-1.5">
      <Callout tone="caution">
        {truncated &&
          `This recording is cut short: what agents did before ${formatDayAndClock(events[0]?.at ?? to)} is left out, ` +
            "so claims and commands from then are missing. A span that ends earlier holds them. "}
        {lacksEarlierTasks && "Tasks that were finished long before this span are not shown or counted."}
      </Callout>
    </div>
  );
}
