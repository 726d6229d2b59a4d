import { once } from "node:events";
import { Refusal } from "@/lib/base/refusal";
import { WORKSPACE_FOLDERS } from "@/lib/fcop/folders";
import type { TeamFact } from "@/lib/ledger/entries/team";
import { authorize } from "@/lib/seats/access";
import { assigning } from "@/lib/seats/seating";
import { agentFor, configuredTeam } from "@/lib/settings/team";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import { dueLandings } from "@/lib/team/landings";
import { nextTurns, planTeam, type SeatPlan } from "@/lib/team/plan";
import { runCommand } from "@/server/commands/run";
import { Context, type Session } from "@/server/context/context";
import { takePresence } from "@/server/store/team-lock";
import { LEDGER_FILE } from "@/server/system/paths";
import { watchUnder } from "@/server/system/watch-under";
import { recordEnd } from "@/server/tools/record";
import { coalesced } from "@/server/watch/coalesce";
import { checkTeam, prepareWorkplace } from "./prepare";
import { recordFacts } from "./record";
import { type TurnOrder, takeTurn } from "./turn";

const SETTLE_MS = 50;

/** Seats the team and runs it until `signal` aborts. By then every agent has ended, and its seat is free. */
export async function runTeam(session: Session, signal: AbortSignal): Promise<void> {
  const { project } = session;
  await runCommand("whoami", {}, session);
  const admin = authorize("admin", session.caller, project.workspace);
  if (project.info.readOnly) throw new Refusal("read_only", project.info.readOnly);
  const seats = checkTeam(project);
  const release = await takePresence(project.root);
  try {
    for (const [seat, member] of Object.entries(configuredTeam(project.workspace.settings).seats))
      await prepareWorkplace(seat, member, { ...session, signal });
    await project.write(async () => {
      const seatings = seats.flatMap((seat) => assigning(seat, agentFor(seat), false, project.workspace));
      new Context(session, admin).commit([...seatings, { type: "team_started", pid: process.pid }]);
    });
    try {
      await new Runtime({ ...session, watched: true }, seats).run(signal);
    } finally {
      await project.write(async () => {
        // A seat that ADMIN has since handed over stays with its new holder.
        const held = [...project.workspace.ledger.holders].filter(([seat]) => isOurs(seat, session));
        const vacatings = held.map(([seat, agent]) => ({ type: "seat_vacated", seat, agent }) as const);
        new Context(session, admin).commit([...vacatings, { type: "team_stopped" }]);
      });
      for (const seat of seats) await recordEnd(agentFor(seat), project.root);
    }
  } finally {
    release();
  }
}

function isOurs(seat: string, { project }: Session): boolean {
  const { ledger } = project.workspace;
  return ledger.holders.get(seat) === ledger.resolveAgent(agentFor(seat));
}

/** Plans anew whenever a file changes, a turn ends or a back-off runs out. The ledger is its only memory. */
class Runtime {
  readonly #session: Session;
  readonly #seats: readonly string[];
  /** By seat. */
  readonly #turns = new Map<string, { task: string; stop: AbortController; ended: Promise<void> }>();
  readonly #look = coalesced(SETTLE_MS, () => this.#step());
  /** Aborts when a turn cannot be recorded. Going on would start it again and again, uncounted. */
  readonly #broken = new AbortController();
  #landing: { stop: AbortController; ended: Promise<void> } | null = null;
  /** Acceptances that were handed to `land`, which records nothing where it has nothing to do. */
  readonly #offered = new Set<string>();
  #alarm: NodeJS.Timeout | undefined;

  constructor(session: Session, seats: readonly string[]) {
    this.#session = session;
    this.#seats = seats;
  }

  async run(signal: AbortSignal): Promise<void> {
    const watcher = await watchUnder(this.#session.project.root, [...WORKSPACE_FOLDERS, LEDGER_FILE], this.#look);
    const over = AbortSignal.any([signal, this.#broken.signal]);
    this.#look();
    if (!over.aborted) await once(over, "abort");
    await this.#look.stop();
    clearTimeout(this.#alarm);
    const turns = [...this.#turns.values(), ...(this.#landing ? [this.#landing] : [])];
    for (const { stop } of turns) stop.abort();
    await Promise.all([watcher.close(), ...turns.map(({ ended }) => ended)]);
    this.#broken.signal.throwIfAborted();
  }

  async #step(): Promise<void> {
    const { project } = this.#session;
    await project.read();
    const { workspace } = project;
    this.#stopPointlessTurns();
    this.#landWhatIsDue();
    const plans = planTeam(workspace).filter(({ seat }) => this.#seats.includes(seat));
    const limits = plans.flatMap((plan) => this.#newLimitsIn(plan));
    const { starts, wakeAt } = nextTurns(plans, {
      now: Date.now(),
      running: new Map([...this.#turns].map(([seat, { task }]) => [seat, task])),
      resting: new Set([
        ...workspace.ledger.turnLog.paused,
        ...this.#seats.filter((seat) => !isOurs(seat, this.#session)),
      ]),
    });
    for (const { seat, job } of starts) {
      const member = configuredTeam(workspace.settings).seats[seat];
      // New work waits, so that it starts from what is about to land.
      if (member && !(this.#landing && job.kind === "work")) this.#start({ seat, member, job });
    }
    clearTimeout(this.#alarm);
    if (wakeAt !== null) this.#alarm = setTimeout(this.#look, wakeAt - Date.now());
    if (limits.length > 0) await recordFacts(this.#session, ...limits);
  }

  #start(order: TurnOrder): void {
    const stop = new AbortController();
    const ended = takeTurn(order, this.#session, stop.signal)
      .catch((error: unknown) => this.#broken.abort(error))
      .finally(() => {
        this.#turns.delete(order.seat);
        this.#look();
      });
    this.#turns.set(order.seat, { task: order.job.task.name, stop, ended });
  }

  #landWhatIsDue(): void {
    const due = this.#landing ? [] : dueLandings(this.#session.project.workspace);
    const keys = due.map(({ name, acceptedAt }) => `${name} ${acceptedAt}`);
    if (keys.every((key) => this.#offered.has(key))) return;
    for (const key of keys) this.#offered.add(key);
    const stop = new AbortController();
    const ended = runCommand("land", { tasks: due.map(({ name }) => name) }, { ...this.#session, signal: stop.signal })
      .then(
        () => undefined,
        (error: unknown) => {
          // One was reopened meanwhile, and the others are still due.
          if (error instanceof Refusal && error.code === "wrong_stage") this.#offered.clear();
          else if (!stop.signal.aborted) this.#broken.abort(error);
        },
      )
      .finally(() => {
        this.#landing = null;
        this.#look();
      });
    this.#landing = { stop, ended };
  }

  /** Those whose seat was taken away, or whose task is void. */
  #stopPointlessTurns(): void {
    for (const [seat, { task, stop }] of this.#turns) {
      const taskFacts = findTaskFacts(task, this.#session.project.workspace);
      if (!isOurs(seat, this.#session) || (taskFacts && getAcceptance(taskFacts).acceptance === "void")) stop.abort();
    }
  }

  #newLimitsIn({ seat, queue }: SeatPlan): TeamFact[] {
    const { turnLog } = this.#session.project.workspace.ledger;
    // The last turn that a limit allows may still finish the task.
    return queue.flatMap(({ hold, task: { name: task } }) =>
      hold?.why === "limit" && this.#turns.get(seat)?.task !== task && !turnLog.tally(seat, task).limit
        ? [{ type: "limit_reached", seat, task, limit: hold.limit }]
        : [],
    );
  }
}
