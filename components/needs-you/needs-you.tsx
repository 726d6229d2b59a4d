import { type LucideIcon, SquareTerminal, StepForward, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { RefusalNote } from "@/components/ui/callout";
import { Time } from "@/components/ui/time";
import type { RefusalData } from "@/lib/commands/refusal";
import { type Conflict, roleOf, type Seats } from "@/lib/seats/seat";
import { CommandButton } from "@/components/seats/command-button";
import { agentLabel, freeSlot, withShortIds } from "@/components/seats/names";

/** What only ADMIN can answer, one line each. It takes no room while there is nothing. */
export function NeedsYou(): ReactNode {
  const { conflicts, requests, unbound } = useWorkspace((state) => state.seats);
  const successors = unbound.filter(({ mayContinue }) => mayContinue.length > 0);
  if (conflicts.length + requests.length + successors.length === 0) return null;
  return (
    <ul aria-label="Needs you" className="shrink-0 divide-y overflow-y-auto border-b bg-caution-wash/50 lg:max-h-32">
      {conflicts.map((conflict) => (
        <ConflictRow key={`${conflict.agent} ${conflict.seat}`} {...conflict} />
      ))}
      {requests.map((request) => (
        <RequestRow key={request.id} {...request} />
      ))}
      {successors.map(({ agent, mayContinue }) => (
        <SuccessorRow key={agent} agent={agent} seats={mayContinue} />
      ))}
    </ul>
  );
}

function ConflictRow({ agent, seat, holder, at }: Conflict): ReactNode {
  const slot = useWorkspace((state) => freeSlot(roleOf(seat), state.seats.seats));
  const assign = useCommand("seat assign");
  const dismiss = useCommand("seat dismiss");
  const actions = (
    <>
      <CommandButton runs={assign} input={{ seat, agent, handover: true }}>
        {holder ? `Hand over ${seat}` : `Give it ${seat}`}
      </CommandButton>
      <CommandButton runs={assign} input={{ seat: slot, agent, handover: true }}>
        Give it {slot}
      </CommandButton>
      <CommandButton runs={dismiss} input={{ agent }} title="Leave the seats as they are">
        Dismiss
      </CommandButton>
    </>
  );
  return (
    <Row icon={TriangleAlert} kind="Conflict" at={at} actions={actions} refusal={assign.refusal ?? dismiss.refusal}>
      <Who agent={agent} /> declared {seat}, which {holder ? `${withShortIds(holder)} holds` : "it was not given"}. It
      has gained nothing.
    </Row>
  );
}

function RequestRow({ id, agent, line, at }: Seats["requests"][number]): ReactNode {
  const approve = useCommand("approve");
  const deny = useCommand("deny");
  const actions = (
    <>
      <CommandButton runs={approve} input={{ request: id }} title="Run it as ADMIN">
        Approve
      </CommandButton>
      <CommandButton runs={deny} input={{ request: id }}>
        Deny
      </CommandButton>
    </>
  );
  return (
    <Row icon={SquareTerminal} kind="Request" at={at} actions={actions} refusal={approve.refusal ?? deny.refusal}>
      <code className="rounded border bg-surface px-1 py-0.5">{line}</code> was typed in the shell of{" "}
      <Who agent={agent} />.
    </Row>
  );
}

function SuccessorRow({ agent, seats }: { agent: string; seats: string[] }): ReactNode {
  const goOn = useCommand("seat continue");
  const actions = seats.map((seat) => (
    <CommandButton
      key={seat}
      runs={goOn}
      input={{ seat, agent }}
      title="It takes the seat, its task and its authorship"
    >
      Continue as {seat}
    </CommandButton>
  ));
  return (
    <Row icon={StepForward} kind="New agent" actions={actions} refusal={goOn.refusal}>
      <Who agent={agent} /> holds no seat, and the same tool has ended in {seats.join(" and ")}.
    </Row>
  );
}

function Who({ agent }: { agent: string }): ReactNode {
  const { seats, unbound } = useWorkspace((state) => state.seats);
  const held = seats.find(({ holder }) => holder === agent);
  const presence = held?.presence ?? unbound.find((other) => other.agent === agent);
  return (
    <b title={agent} className="font-semibold">
      {agentLabel(presence ?? { agent, tool: null })}
      {held && ` (${held.seat})`}
    </b>
  );
}

interface RowProps {
  icon: LucideIcon;
  kind: string;
  at?: string;
  actions: ReactNode;
  refusal: RefusalData | null;
  children: ReactNode;
}

function Row({ icon: Icon, kind, at, actions, refusal, children }: RowProps): ReactNode {
  return (
    <li className="space-y-1.5 px-4 py-1.5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="flex w-22 items-center gap-1.5 text-xs font-semibold text-caution">
          <Icon />
          {kind}
        </span>
        <p className="min-w-0 flex-1 basis-72 wrap-anywhere">{children}</p>
        {at && (
          <span className="text-xs text-muted">
            <Time at={at} />
          </span>
        )}
        <div className="flex flex-wrap gap-1.5">{actions}</div>
      </div>
      <RefusalNote refusal={refusal} />
    </li>
  );
}
