import type { ReactNode } from "react";
import { actorName } from "@/components/parts/actor-name";
import { COLLISION } from "@/components/parts/collisions";
import { useWorkspace } from "@/components/store/context";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import { count } from "@/lib/base/words";
import type { Collision } from "@/lib/sharing/collisions/collisions";

export function CollisionRow({ collision }: { collision: Collision }): ReactNode {
  const { path, worktree, editors, committedAt } = collision;
  const root = useWorkspace(({ info }) => info.root);
  return (
    <li data-collision={path} className="space-y-1 px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <code className="font-medium wrap-anywhere">{path}</code>
        {worktree !== root && <span className="text-xs wrap-anywhere text-muted">in {worktree}</span>}
        <span className="ml-auto text-xs text-muted">
          {committedAt ? (
            <>
              Committed <Time at={committedAt} />
            </>
          ) : (
            <Badge {...COLLISION} label="not committed since" />
          )}
        </span>
      </div>
      {editors.map((editor) => (
        <p key={editor.agent} className="text-xs text-muted">
          <span title={editor.agent} className="font-semibold text-ink">
            {actorName(editor)}
          </span>{" "}
          made {count(editor.events.length, "edit")}, <Time at={editor.from} seconds />
          {editor.to !== editor.from && (
            <>
              {" "}
              to <Time at={editor.to} seconds />
            </>
          )}
        </p>
      ))}
    </li>
  );
}
