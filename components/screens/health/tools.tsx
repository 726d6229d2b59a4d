import { Check, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Look } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import { withShortIds } from "@/lib/base/actor";
import type { Connection } from "@/lib/tools/connection";

const STATES: Record<Connection["state"], Look> = {
  connected: { label: "Connected", tone: "pass", icon: Check },
  outdated: { label: "Out of date", tone: "caution", icon: TriangleAlert },
  unreadable: { label: "Unreadable", tone: "caution", icon: TriangleAlert },
  not_connected: { label: "Not connected", tone: "neutral" },
};

export function Tools({ connections }: { connections: Connection[] }): ReactNode {
  return (
    <section aria-label="Coding tools" className="rounded-lg border bg-surface text-xs">
      <h3 className="px-3.5 py-2 font-semibold">Coding tools</h3>
      <ul>
        {connections.map(({ tool, name, state, lastEvent }) => (
          <li key={tool} className="flex flex-wrap items-center gap-x-3 gap-y-1 border-t px-3.5 py-2">
            <span className="w-24 font-medium">{name}</span>
            <span className="w-28">
              <Badge {...STATES[state]} />
            </span>
            <span className="text-muted wrap-anywhere">
              {lastEvent && (
                <>
                  Last event <Time at={lastEvent.at} />, from {withShortIds(lastEvent.agent)}
                </>
              )}
              {!lastEvent && (state === "not_connected" ? <code>holdpoint connect {tool}</code> : "No recent event")}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
