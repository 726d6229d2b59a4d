import clsx from "clsx";
import { Plug } from "lucide-react";
import type { ReactNode } from "react";
import { useGuide } from "@/components/panels/first-run/use-guide";
import { useWorkspace } from "@/components/store/context";
import { useMoment } from "@/components/store/moment";
import { CommandLine } from "@/components/ui/command-line";
import { EmptyState } from "@/components/ui/empty-state";
import { Heading } from "@/components/ui/heading";
import { EXAMPLE_TOOL, TOOLS } from "@/lib/tools/tools";
import { AgentCard } from "./agent-card";
import { VacantSeat } from "./seat-parts";

/** The whole screen until there is a task: the agents come first, and seats and tasks can wait. */
export function AgentsOverview(): ReactNode {
  const { seats, unbound } = useWorkspace((state) => state.seats);
  const writable = useWorkspace((state) => state.info.readOnly === null);
  const hasSessions = useWorkspace((state) => state.info.hasSessions);
  const isPast = useMoment() !== null;
  // The guide above says how to connect and send a task, so this does not say it again.
  const isGuided = useGuide() !== null;
  const vacant = seats.filter(({ holder }) => holder === null);
  const nobody = unbound.length === 0 && vacant.length === seats.length;

  return (
    <section aria-label="Agents" className="relative flex min-h-0 flex-1 overflow-y-auto bg-canvas">
      <div className={clsx("w-full max-w-4xl space-y-3 p-4 sm:p-6", isGuided ? "mx-auto mb-auto sm:pt-4" : "m-auto")}>
        {nobody && isGuided && (
          <p className="flex flex-wrap items-center justify-center gap-x-2 rounded-xl border border-dashed border-line-strong p-8 text-center text-muted">
            <Plug />
            <span className="font-medium text-ink">Waiting for an agent</span>
            It appears here at its first step.
          </p>
        )}
        {nobody && !isGuided && !isPast && (
          <EmptyState icon={Plug} title="Waiting for an agent">
            <p>Connect your tool once, then start it in this project as usual. It appears here at its first step.</p>
            <CommandLine command={`holdpoint connect ${EXAMPLE_TOOL.id}`} />
            <p className="text-xs">
              Or{" "}
              {new Intl.ListFormat("en-GB", { type: "disjunction" })
                .formatToParts(TOOLS.filter((tool) => tool !== EXAMPLE_TOOL.id))
                .map(({ type, value }) => (type === "element" ? <code key={value}>{value}</code> : value))}
              .
            </p>
          </EmptyState>
        )}
        {seats.map((seat) => seat.presence && <AgentCard key={seat.seat} presence={seat.presence} seat={seat} />)}
        {unbound.map((presence) => (
          <AgentCard key={presence.agent} presence={presence} />
        ))}
        <div className="grid gap-x-8 gap-y-4 px-1 pt-5 text-xs sm:grid-cols-2">
          <div className="space-y-2">
            <Heading>No tasks yet</Heading>
            <p className="text-muted">
              {hasSessions
                ? "Prompt your agent as usual. Its first edit opens a board here."
                : "With a task, a board opens here, and each claim meets its evidence."}
            </p>
            {writable && !isGuided && !hasSessions && (
              <>
                <p className="text-muted">To make a task of each prompt:</p>
                <CommandLine command="holdpoint init --sessions" />
              </>
            )}
          </div>
          {vacant.length > 0 && !hasSessions && (
            <div className="space-y-2">
              <Heading>Open seats</Heading>
              <p className="text-muted">An agent needs a seat only to take or send tasks.</p>
              <div className="grid grid-cols-[repeat(auto-fill,minmax(11.5rem,1fr))] gap-1.5">
                {vacant.map((seat) => (
                  <VacantSeat key={seat.seat} seat={seat} />
                ))}
              </div>
            </div>
          )}
        </div>
      </div>
    </section>
  );
}
