import { lazy, Suspense, type ComponentType, type ReactNode } from "react";
import { HealthScreen } from "@/components/health/health-screen";
import { IssuesScreen } from "@/components/issues/issues-screen";
import { NeedsCount } from "@/components/needs-you/needs-count";
import { NeedsYouScreen } from "@/components/needs-you/needs-you-screen";
import { ReviewScreen } from "@/components/review/review-screen";
import { searchWith, useSearch } from "@/components/store/address";
import { TrendsScreen } from "@/components/trends/trends-screen";
import { Link } from "@/components/ui/link";
import { MainScreen } from "./main-screen";

interface View {
  /** Its `view` in the address. */
  name: string | null;
  label: string;
  Screen: ComponentType;
  Count?: ComponentType;
  /** Nothing that is live may show beside it. */
  isPast?: boolean;
}

/** Replay brings the whole engine into the page, so it loads only when asked for. */
const ReplayScreen = lazy(async () => ({ default: (await import("@/components/replay/replay-screen")).ReplayScreen }));

const BOARD: View = { name: null, label: "Board", Screen: MainScreen };
export const VIEWS: readonly View[] = [
  BOARD,
  { name: "needs-you", label: "Needs you", Screen: NeedsYouScreen, Count: NeedsCount },
  { name: "judgments", label: "Judgments", Screen: ReviewScreen },
  { name: "issues", label: "Issues", Screen: IssuesScreen },
  { name: "trends", label: "Trends", Screen: TrendsScreen },
  { name: "health", label: "Health", Screen: HealthScreen },
  { name: "replay", label: "Replay", Screen: ReplayScreen, isPast: true },
];

function viewIn(search: string): View {
  const wanted = new URLSearchParams(search).get("view");
  return VIEWS.find((view) => view.name === wanted) ?? BOARD;
}

export function useView(): View {
  return viewIn(useSearch());
}

export function CurrentView(): ReactNode {
  const { Screen } = useView();
  return (
    <Suspense>
      <Screen />
    </Suspense>
  );
}

/** The links keep the rest of the address, so each view is found as it was left. */
export function ViewLinks(): ReactNode {
  const search = useSearch();
  return (
    <nav aria-label="Views" className="flex gap-0.5 sm:ml-3">
      {VIEWS.map((view) => (
        <Link
          key={view.label}
          search={searchWith(search, "view", view.name)}
          aria-current={view === viewIn(search) ? "page" : undefined}
          className="rounded-md px-2.5 py-1 font-medium text-muted hover:text-ink aria-[current]:bg-wash aria-[current]:text-ink"
        >
          {view.label}
          {view.Count && <view.Count />}
        </Link>
      ))}
    </nav>
  );
}
