import clsx from "clsx";
import { useId, useState, type ReactNode } from "react";
import { TaskAnchor } from "@/components/parts/task-anchor";
import { Button } from "@/components/ui/button";
import type { Bar, Chart } from "@/lib/history/insights/charts";

const FIRST_BARS = 8;

/** A table whose bars only repeat its figures, so it reads as well without them. */
export function BarChart({ chart }: { chart: Chart }): ReactNode {
  const heading = useId();
  const [showsAll, setShowsAll] = useState(false);
  const { title, about, none, bars } = chart;
  return (
    <div className="min-w-0 rounded-lg border bg-surface p-4 md:last:col-span-2">
      <h3 id={heading} className="font-semibold">
        {title}
      </h3>
      <p className="text-xs text-muted">{about}</p>
      {bars.length === 0 ? (
        <p className="py-6 text-center text-muted">{none}</p>
      ) : (
        <table aria-labelledby={heading} className="mt-2 w-full table-fixed">
          <tbody>
            {bars.slice(0, showsAll ? undefined : FIRST_BARS).map((bar) => (
              <BarRow key={bar.task?.name ?? bar.label} bar={bar} />
            ))}
          </tbody>
        </table>
      )}
      {bars.length > FIRST_BARS && (
        <Button size="small" className="mt-2" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${bars.length}`}
        </Button>
      )}
    </div>
  );
}

function BarRow({ bar: { label, task, share, figure, detail } }: { bar: Bar }): ReactNode {
  return (
    <tr>
      <th scope="row" title={label} className="w-2/5 truncate py-1.5 pr-3 text-left font-medium">
        {task ? <TaskAnchor task={task}>{label}</TaskAnchor> : label}
      </th>
      <td className="py-1.5">
        <div className="flex flex-wrap items-baseline justify-between gap-x-2 tabular-nums">
          <span className={share === null ? "text-muted" : "font-semibold"}>{figure}</span>{" "}
          <span className="text-xs text-muted">{detail}</span>
        </div>
        <div
          aria-hidden
          className={clsx("mt-1 h-1.5 rounded-full", share === null ? "border border-dashed" : "bg-wash")}
        >
          <div className="h-full rounded-full bg-accent" style={{ width: `${(share ?? 0) * 100}%` }} />
        </div>
      </td>
    </tr>
  );
}
