import { GitBranch, GitFork, GitMerge, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { STAGE_LOOKS } from "@/components/parts/looks/task";
import { TaskAnchor } from "@/components/parts/task-anchor";
import { Badge, type Look } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { Time } from "@/components/ui/time";
import { shortId } from "@/lib/fcop/names";
import { FAMILY_STATES } from "@/lib/views/tasks/lineage-words";
import type { FamilyView, Relative } from "@/lib/views/tasks/views";

const STATE_LOOKS: Record<FamilyView["state"], Omit<Look, "label">> = {
  open: { tone: "neutral" },
  ready: { tone: "neutral" },
  outdated: { tone: "caution", icon: TriangleAlert },
  converged: { tone: "outline", icon: GitMerge },
};

/** An FCoP 4 root with its branches, as seen from any one of them. */
export function Branches({ family, current }: { family: FamilyView; current: string }): ReactNode {
  const { root, branches, digest, state, convergence } = family;
  return (
    <section aria-label="Root and branches" className="rounded-lg border text-xs">
      <p className="flex min-h-8 flex-wrap items-center gap-x-2 px-3 py-1">
        <span className="font-semibold">Root and branches</span>
        <Badge {...STATE_LOOKS[state]} label={FAMILY_STATES[state]} />
        {digest && (
          <code title={`Family digest ${digest}`} className="ml-auto text-2xs text-muted">
            digest {digest.slice(0, 8)}
          </code>
        )}
      </p>
      <ul className="max-h-56 overflow-y-auto">
        <Member task={root} isCurrent={root.id === current} icon={<GitFork aria-label="Root" />} />
        {branches.map((branch) => (
          <Member
            key={`${branch.id} ${branch.stage}`}
            task={branch}
            isCurrent={branch.id === current}
            icon={<GitBranch aria-label="Branch" className="ml-3" />}
          >
            {!branch.head && " · no report"}
          </Member>
        ))}
      </ul>
      {convergence && (
        <details className="border-t px-3 py-1.5">
          <summary className="cursor-pointer rounded-sm text-muted hover:text-ink">
            {convergence.by}’s conclusion, <Time at={convergence.at} />
          </summary>
          <div className="py-2">
            <Markdown text={convergence.body} />
          </div>
        </details>
      )}
    </section>
  );
}

interface MemberProps {
  task: Relative;
  isCurrent: boolean;
  icon: ReactNode;
  children?: ReactNode;
}

function Member({ task, isCurrent, icon, children }: MemberProps): ReactNode {
  const name = `${shortId(task.id)} ${task.title}`;
  return (
    <li aria-current={isCurrent} className="flex h-7 items-center gap-2 border-t px-3 text-muted">
      {icon}
      <span className="min-w-0 truncate font-medium text-ink">
        {isCurrent ? name : <TaskAnchor task={task}>{name}</TaskAnchor>}
      </span>
      <span className="ml-auto shrink-0 text-2xs">
        {task.seat} · {STAGE_LOOKS[task.stage].label}
        {children}
      </span>
    </li>
  );
}
