import { DAY_MS } from "@/lib/base/duration";
import type { Envelopes } from "@/lib/fcop/envelopes";
import type { Ledger } from "@/lib/ledger/ledger";
import { isOver } from "@/lib/tasks/acceptance";
import { LONGEST_COMMAND_MS } from "@/lib/tasks/event-evictor";

/** What decides whether one agent's log of one day may go. */
export interface LogFacts {
  day: string;
  agents: ReadonlySet<string>;
  /** It shows an edit or a commit, and so tells whose a change was in the evidence of other agents' tasks. */
  hasChanges: boolean;
}

/** A task that is open or was judged, with the agents and the days that its evidence draws on. */
export interface NeededSpan {
  task: string;
  why: "open" | "judged";
  agents: string[];
  firstDay: string;
  /** Null while it is open. */
  lastDay: string | null;
}

/** Logs are named by UTC days, and a day goes only once all of it is older than `days`. */
export function firstDayKept(days: number, now: Date): string {
  return shiftedDay(now.toISOString(), -days * DAY_MS);
}

/** A task whose file is missing counts as open, since the file may come back. */
export function listNeededSpans(ledger: Ledger, envelopes: Pick<Envelopes, "tasksNamed">): NeededSpan[] {
  return [...new Set(ledger.periods.all.map(({ task }) => task))].flatMap((task): NeededSpan[] => {
    const [periods, entries, files] = [ledger.periods.of(task), ledger.about(task), envelopes.tasksNamed(task)];
    const isOpen = !isPast(task, ledger) && (files.length === 0 || files.some(({ archived }) => !archived));
    const judged = entries.filter(({ type }) => type === "judgment" || type === "verification_closed");
    if (!isOpen && judged.length === 0) return [];
    const times = [...judged, ...periods.flatMap(({ from, to }) => [from, to ?? from])].map(({ at }) => at).sort();
    // A command's start and its end are separate lines, which may lie either side of midnight.
    return [
      {
        task,
        why: isOpen ? "open" : "judged",
        agents: periods.map(({ agent }) => ledger.resolveAgent(agent)),
        firstDay: shiftedDay(times[0] ?? "", -LONGEST_COMMAND_MS),
        lastDay: isOpen ? null : shiftedDay(times.at(-1) ?? "", LONGEST_COMMAND_MS),
      },
    ];
  });
}

export function reliesOn({ agents, firstDay, lastDay }: NeededSpan, log: LogFacts): boolean {
  const isDuring = firstDay <= log.day && log.day <= (lastDay ?? log.day);
  return isDuring && (log.hasChanges || agents.some((agent) => log.agents.has(agent)));
}

function shiftedDay(at: string, shiftMs: number): string {
  return new Date(Date.parse(at) + shiftMs).toISOString().slice(0, 10);
}

/** Past, and with no entry on or after the first day that is kept. */
export function isExpired(task: string, firstDay: string, ledger: Ledger): boolean {
  return isPast(task, ledger) && ledger.about(task).every(({ at }) => at < firstDay);
}

function isPast(task: string, ledger: Ledger): boolean {
  return isOver({ entries: ledger.about(task) }) || ledger.retired.has(task);
}
