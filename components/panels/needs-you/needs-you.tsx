import { memo, type ReactNode } from "react";
import { searchWith, useSearch } from "@/components/store/address";
import { useMoment } from "@/components/store/moment";
import { Link } from "@/components/ui/link";
import { NeedRow } from "./need-row";
import { isLong } from "./question";
import { useAllNeeds } from "./use-needs";

const MAX_SHOWN = 3;

/** The most urgent lines, above the board. It takes no room while there are none, nor in the past. */
export const NeedsYou = memo(function NeedsYou(): ReactNode {
  const needs = useAllNeeds();
  const search = useSearch();
  if (useMoment() || needs.length === 0) return null;
  const shown = needs.slice(0, MAX_SHOWN);
  // One action is shown in full at a time, or a few held commands would fill the window.
  const asked = shown.find(({ need: { approval } }) => approval && !isLong(approval));
  return (
    <div className="flex shrink-0 border-b bg-surface max-sm:flex-col">
      <ul aria-label="Needs you" className="min-w-0 flex-1 divide-y">
        {shown.map(({ key, need, from }) => (
          <NeedRow key={key} need={need} from={from} compact folded={key !== asked?.key} />
        ))}
      </ul>
      {needs.length > MAX_SHOWN && (
        <Link
          search={searchWith(search, "view", "needs-you")}
          className="flex items-center px-3 py-1.5 text-xs font-medium whitespace-nowrap text-muted -outline-offset-2 hover:bg-wash hover:text-ink max-sm:border-t sm:border-l"
        >
          {needs.length - MAX_SHOWN} more
        </Link>
      )}
    </div>
  );
});
