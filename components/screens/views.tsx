import { searchForReview } from "@/components/store/review";
import { Suspense, type ComponentType, type ReactNode } from "react";
import { NeedsCount } from "@/components/panels/needs-you/needs-count";
import { searchWith, useSearch, OVERVIEW } from "@/components/store/address";
import { useHasManyWorkspaces } from "@/components/store/workspaces";
import type { WorkspaceState } from "@/lib/views/state";
import { HandoffsScreen } from "./handoffs/handoffs-screen";
import { HealthScreen } from "./health/health-screen";
import { IssuesScreen } from "./issues/issues-screen";
import { JudgmentsScreen } from "./judgments/judgments-screen";
import { MainScreen } from "./main/main-screen";
import { NeedsYouScreen } from "./needs-you/needs-you-screen";
import { ReplayScreen } from "./replay/replay-screen";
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
  /** Whether More lists it. A view without this is always in the bar. */
  hasContent?: (state: WorkspaceState) => boolean;
  /** Nothing that is live may show beside it. */
  isPast?: boolean;
  /** It shows every workspace, whichever is chosen. */
  isOfAll?: boolean;
}

function hasJudgments({ tasks }: WorkspaceState): boolean {
  return tasks.some(({ verdict }) => verdict !== null);
}

const BOARD: View = { name: null, label: "Board", key: "B", Screen: MainScreen };
export const VIEWS: readonly View[] = [
  BOARD,
  { name: "needs-you", label: "Needs you", key: "N", Screen: NeedsYouScreen, Count: NeedsCount, isOfAll: true },
  {
    name: "team",
    label: "Team",
    key: "E",
    Screen: TeamScreen,
    hasContent: ({ info, activity }) => info.isTeamRunning ?? activity.some(({ kind }) => kind === "team"),
  },
  { name: "judgments", label: "Judgments", key: "J", Screen: JudgmentsScreen, hasContent: hasJudgments },
  {
    name: "issues",
    label: "Issues",
    key: "I",
    Screen: IssuesScreen,
    hasContent: ({ openItems }) => openItems.issues.length > 0,
  },
  {
    name: "sharing",
    label: "Sharing",
    key: "S",
    Screen: SharingScreen,
    hasContent: ({ sharedFiles, seats, activity }) =>
      sharedFiles !== "" || seats.seats.some(({ leases }) => leases.length > 0) || activity.some(({ guard }) => guard),
  },
  {
    name: "handoffs",
    label: "Handoffs",
    key: "O",
    Screen: HandoffsScreen,
    hasContent: ({ sharedFiles }) => sharedFiles !== "",
  },
  { name: "trends", label: "Trends", key: "T", Screen: TrendsScreen, hasContent: hasJudgments },
  { name: "health", label: "Health", key: "H", Screen: HealthScreen, hasContent: () => true },
  {
    name: "replay",
    label: "Replay",
    key: "R",
    Screen: ReplayScreen,
    isPast: true,
    hasContent: ({ tasks }) => tasks.length > 0,
  },
];

/** It has no link beside the others: the switcher leads there. */
const ALL: View = { name: OVERVIEW, label: "All workspaces", key: "W", Screen: OverviewScreen, isOfAll: true };

/** The views that keys and the palette can go to. */
export function useViews(): readonly View[] {
  return useHasManyWorkspaces() ? [...VIEWS, ALL] : VIEWS;
}

/** It keeps the rest of the address, so each view is found as it was left. But the board is the board, not a review. */
export function searchForView({ name }: View, search: string): string {
  const rest = name === null ? searchForReview(search, null) : search;
  return searchWith(rest, "view", name);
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
