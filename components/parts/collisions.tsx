import { Split } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { useThrottled } from "@/components/store/use-throttled";
import type { Look } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { eventKey, pathsWritten } from "@/lib/activity/event";
import { listed } from "@/lib/base/words";
import type { Collision } from "@/lib/sharing/collisions/collisions";
import { actorName } from "./actor-name";

const REFRESH_MS = 1000;

export const COLLISION: Look = { label: "collision", tone: "caution", icon: Split };

/** The recent collisions, by the key of each event that had a part in one. */
export function useCollisions(): ReadonlyMap<string, Collision> {
  const revision = useWorkspace(({ activity }) => {
    const writes = activity.filter((event) => pathsWritten(event).length > 0);
    return `${writes.length} ${writes.slice(-1).map(eventKey).join()}`;
  });
  const { result } = useQuery("collisions", {}, useThrottled(revision, REFRESH_MS));
  return useMemo(
    () =>
      new Map(
        result?.flatMap((collision) =>
          collision.editors.flatMap(({ events }) => events.map((key) => [key, collision] as const)),
        ),
      ),
    [result],
  );
}

export function CollisionNote({ collision, agent }: { collision: Collision; agent: string }): ReactNode {
  const others = collision.editors.filter((editor) => editor.agent !== agent).map(actorName);
  return (
    <p className="text-xs wrap-anywhere">
      {listed(others)} also edited <code>{collision.path}</code>, with no commit in between.{" "}
      <Link search="?view=sharing" className="text-accent underline">
        See the collisions
      </Link>
    </p>
  );
}
