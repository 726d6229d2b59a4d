import { CircleOff, CircleQuestionMark, Play, TriangleAlert, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { useFeed, useWorkspace } from "@/components/store/context";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { type Answer, useQuery } from "@/components/store/use-query";
import { useStepsRevision } from "@/components/store/use-steps-revision";
import { useThrottled } from "@/components/store/use-throttled";
import { Badge, type Look } from "@/components/ui/badge";
import { Callout, RefusalNote } from "@/components/ui/callout";
import { CommandLine } from "@/components/ui/command-line";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, Screen, Waiting } from "@/components/ui/screen";
import { Time } from "@/components/ui/time";
import { STARTER_SETTINGS, type TeamStatus } from "@/lib/team/status";
import { limitsLine } from "@/lib/team/words";
import { MemberCard } from "./member-card";

const PACE_MS = 250;

const STATE_LOOKS: Record<TeamStatus["state"], Look> = {
  running: { label: "Running", tone: "accent", icon: Play },
  stopped: { label: "Not running", tone: "neutral", icon: CircleOff },
  died: { label: "Not running", tone: "caution", icon: TriangleAlert },
};

const OUT_OF_REACH: Look = { label: "Unknown: not connected", tone: "caution", icon: CircleQuestionMark };

export function TeamScreen(): ReactNode {
  const { result: team, refusal } = useTeam();
  const hasSeats = team !== null && team.seats.length > 0;

  return (
    <Screen title="Team" bar={hasSeats && <RunState team={team} />}>
      <Page>
        <RefusalNote refusal={refusal} />
        {!team && !refusal && <Waiting>Reading the team…</Waiting>}
        {team && !hasSeats && <Setup />}
        {hasSeats && team.state !== "running" && <HowToStart died={team.state === "died"} />}
        {team?.seats.map((member) => (
          <MemberCard key={member.seat} member={member} team={team} />
        ))}
      </Page>
    </Screen>
  );
}

function RunState({ team: { state, run, limits } }: { team: TeamStatus }): ReactNode {
  const isLive = useFeed(({ link }) => link === "live");
  return (
    <>
      <p aria-live="polite" className="mr-auto flex items-center gap-2 text-xs text-muted">
        <Badge {...(isLive ? STATE_LOOKS[state] : OUT_OF_REACH)} />
        {isLive && state === "running" && run && (
          <span>
            since <Time at={run.since} />, as process {run.pid}
          </span>
        )}
      </p>
      <p className="text-xs text-muted">{limitsLine(limits)}</p>
    </>
  );
}

function HowToStart({ died }: { died: boolean }): ReactNode {
  return (
    <Callout tone={died ? "caution" : "neutral"}>
      <p className="mb-1.5">
        {died && "The last run ended without recording a stop. "}
        No agent is woken until you start the team in a terminal:
      </p>
      <CommandLine command="holdpoint team" />
    </Callout>
  );
}

function Setup(): ReactNode {
  return (
    <EmptyState icon={Workflow} title="No team is set up">
      <p>
        A team starts each seat’s agent when there is work for it. Add this to <code>holdpoint.yaml</code>, with the
        tools you have:
      </p>
      <div className="w-full whitespace-pre-wrap">
        <CommandLine command={STARTER_SETTINGS} label="Copy the settings" />
      </div>
      <p>Then accept the settings, and start it:</p>
      <div className="w-full">
        <CommandLine command="holdpoint config accept && holdpoint team" />
      </div>
    </EmptyState>
  );
}

/** Asks again when a task or the ledger changes, or the runtime comes or goes. */
function useTeam(): Answer<TeamStatus> {
  const steps = useStepsRevision(PACE_MS);
  const isRunning = useWorkspace(({ info }) => info.isTeamRunning);
  const latest = useLatestEvent("team", "seat", "settings", "request", "judgment", "report");
  return useQuery("team status", {}, `${steps} ${useThrottled(`${isRunning} ${latest}`, PACE_MS)}`);
}
