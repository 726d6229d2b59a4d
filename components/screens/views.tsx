import { lazy, Suspense, type ComponentType, type ReactNode } from "react";
import { NeedsCount } from "@/components/panels/needs-you/needs-count";
import { useSearch, OVERVIEW } from "@/components/store/address";
import { useHasManyWorkspaces } from "@/components/store/workspaces";
import { HandoffsScreen } from "./handoffs/handoffs-screen";
import { HealthScreen } from "./health/health-screen";
import { IssuesScreen } from "./issues/issues-screen";
import { JudgmentsScreen } from "./judgments/judgments-screen";
import { MainScreen } from "./main/main-screen";
import { NeedsYouScreen } from "./needs-you/needs-you-screen";
import { SharingScreen } from "./sharing/sharing-screen";
import { TeamScreen } from "./team/team-screen";
import { TrendsScreen } from "./trends/trends-screen";
import { OverviewScreen } from "./workspaces/overview-screen";

export interface View {
  /** Its `view` in the address. */
  name: string | null;
  label: string;
  /** The letter that goes to it, after G. */
  key: string;
  Screen: ComponentType;
  Count?: ComponentType;
  /** Nothing that is live may show beside it. */
  isPast?: boolean;
  /** It shows every workspace, whichever is chosen. */
  isOfAll?: boolean;
}

/** Replay brings the whole engine into the page, so it loads only when asked for. */
const ReplayScreen = lazy(async () => ({ default: (await import("./replay/replay-screen")).ReplayScreen }));

const BOARD: View = { name: null, label: "Board", key: "B", Screen: MainScreen };
export const VIEWS: readonly View[] = [
  BOARD,
  { name: "needs-you", label: "Needs you", key: "N", Screen: NeedsYouScreen, Count: NeedsCount, isOfAll: true },
  { name: "team", label: "Team", key: "E", Screen: TeamScreen },
  { name: "judgments", label: "Judgments", key: "J", Screen: JudgmentsScreen },
  { name: "issues", label: "Issues", key: "I", Screen: IssuesScreen },
  { name: "sharing", label: "Sharing", key: "S", Screen: SharingScreen },
  { name: "handoffs", label: "Handoffs", key: "O", Screen: HandoffsScreen },
  { name: "trends", label: "Trends", key: "T", Screen: TrendsScreen },
  { name: "health", label: "Health", key: "H", Screen: HealthScreen },
  { name: "replay", label: "Replay", key: "R", Screen: ReplayScreen, isPast: true },
];

/** It has no link beside the others: the switcher leads there. */
const ALL: View = { name: OVERVIEW, label: "All workspaces", key: "W", Screen: OverviewScreen, isOfAll: true };

/** The views that keys and the palette can go to. */
export function useViews(): readonly View[] {
  return useHasManyWorkspaces() ? [...VIEWS, ALL] : VIEWS;
}

function viewIn(search: string): View {
  const wanted = new URLSearchParams(search).get("view");
  return [...VIEWS, ALL].find((view) => view.name === wanted) ?? BOARD;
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
