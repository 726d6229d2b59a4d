// The entry of dist/viewer.html, which replays the recording that an export set into it.
import { History } from "lucide-react";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { formatDayAndClock } from "@/components/screens/replay/clock";
import { ReplayPlayer } from "@/components/screens/replay/replay-player";
import { EmptyState } from "@/components/ui/empty-state";
import type { Recording } from "@/lib/history/replay/recording";
import { Header } from "./header";

function Viewer({ recording }: { recording: Recording }): ReactNode {
  const { info, from, to } = recording;
  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh lg:min-h-160">
      <title>{`${info.name} · Holdpoint replay`}</title>
      <Header info={{ ...info, readOnly: null }}>
        <p className="ml-auto text-xs text-muted">
          An exported recording, {formatDayAndClock(from)} to {formatDayAndClock(to)}
        </p>
      </Header>
      <main className="flex min-h-0 flex-1 flex-col">
        <ReplayPlayer recording={recording} />
      </main>
    </div>
  );
}

const json = document.querySelector("#recording")?.textContent;
createRoot(document.querySelector("#viewer") ?? document.body).render(
  json ? (
    <Viewer recording={JSON.parse(json) as Recording} />
  ) : (
    <EmptyState icon={History} title="This file holds no recording">
      <p>
        <code>holdpoint export</code> makes one that does.
      </p>
    </EmptyState>
  ),
);
