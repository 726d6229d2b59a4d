import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { Popover } from "@/components/ui/popover";
import { VirtualList } from "@/components/ui/virtual-list";
import { count } from "@/lib/text/words";
import { ProblemText, problemKey } from "./problem-text";
import { SettingsEdit } from "./settings-edit";

export function ProblemsButton(): ReactNode {
  const problems = useWorkspace((state) => state.problems);
  if (problems.length === 0) return null;
  return (
    <Popover
      label="Problems"
      className="w-128 overflow-hidden"
      trigger={
        <button className="flex h-6.5 items-center gap-1.5 rounded-md bg-caution-wash px-2 text-xs font-medium text-caution">
          <TriangleAlert />
          {count(problems.length, "problem")}
        </button>
      }
    >
      <VirtualList label="Problems" items={problems} keyOf={problemKey} rowHeight={84} className="-mb-px max-h-[60vh]">
        {(problem) => (
          <div className="border-b px-3.5 py-3">
            <ProblemText problem={problem} />
            {problem.code === "settings_waiting" && <SettingsEdit problem={problem} />}
          </div>
        )}
      </VirtualList>
    </Popover>
  );
}
