import { type ReactNode, useState } from "react";
import { usualRecipient } from "@/components/panels/create/drafts";
import { useWorkspace } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useQuery } from "@/components/store/use-query";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { CommandLine } from "@/components/ui/command-line";
import { Segmented } from "@/components/ui/segmented";
import { Sentence } from "@/components/ui/sentence";
import { agentLabel, freeSlot } from "@/lib/seats/names";
import type { Presence } from "@/lib/seats/seat";
import { EXAMPLE_TOOL, type Tool, TOOL_NAMES, TOOLS } from "@/lib/tools/tools";

const SEGMENTS = TOOLS.map((value) => ({ value, label: TOOL_NAMES[value].replace(/ (Code|CLI)$/, "") }));

export function ConnectStep(): ReactNode {
  const revision = useLatestEvent("settings");
  const connections = useQuery("connections", {}, revision).result ?? [];
  const [chosen, setChosen] = useState<Tool | null>(null);
  const likely =
    connections.find(({ state }) => state === "connected") ?? connections.find(({ installed }) => installed);
  const tool = chosen ?? likely?.tool ?? EXAMPLE_TOOL.id;
  const connection = connections.find((other) => other.tool === tool);

  return (
    <>
      <div className="flex">
        <Segmented label="Your tool" segments={SEGMENTS} value={tool} onChange={setChosen} />
      </div>
      {connection?.state === "connected" ? (
        <p>
          <span className="text-ink">{TOOL_NAMES[tool]} is set up, and no event has come yet.</span>{" "}
          <Sentence text={connection.todo.join(" ") || "Start it in this project."} />
        </p>
      ) : (
        <>
          <CommandLine command={`holdpoint connect ${tool}`} />
          <p>
            <Sentence text={connection?.why ?? `Then start ${TOOL_NAMES[tool]} in this project as usual.`} />
          </p>
        </>
      )}
    </>
  );
}

/** A seat by hand is the other way, for those who write their tasks. */
export function SessionsStep({ newcomer }: { newcomer: Presence | null }): ReactNode {
  const { seats } = useWorkspace((state) => state.seats);
  const init = useCommand("init");
  const assign = useCommand("seat assign");
  const role = usualRecipient(seats);
  const seat = seats.some((other) => other.seat === role && other.holder) ? freeSlot(role, seats) : role;
  return (
    <>
      <p>Then nobody writes a task or gives a seat, and your checks run as each turn ends.</p>
      <CommandButton
        variant="primary"
        className="mr-1.5"
        runs={init}
        input={{ yes: true, sessions: true }}
        title="holdpoint init --sessions"
      >
        Turn on
      </CommandButton>
      {newcomer && (
        <CommandButton className="max-w-full" runs={assign} input={{ seat, agent: newcomer.agent }}>
          <span className="truncate">
            Or seat {agentLabel(newcomer)} as {seat}
          </span>
        </CommandButton>
      )}
      <RefusalNote refusal={init.refusal ?? assign.refusal} />
    </>
  );
}
