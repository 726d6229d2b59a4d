import { Hourglass, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useMoment } from "@/components/store/moment";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";

/** In place of the panel, when the address names a task that is not here. */
export function NoTask({ wanted }: { wanted: string }): ReactNode {
  if (useMoment()) {
    return (
      <EmptyState icon={Hourglass} title="No such task yet">
        <p className="wrap-anywhere">
          <code>{wanted}</code> did not exist at this moment.
        </p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={SearchX} title="No such task">
      <p className="wrap-anywhere">
        <code>{wanted}</code> is not in this workspace. Pick a card on the board, or{" "}
        <Link search="" className="text-accent underline">
          go back to the start
        </Link>
        .
      </p>
    </EmptyState>
  );
}
