import type { ShellEvent } from "@/lib/activity/event";
import { clipped, code, count, oneLine } from "@/lib/base/words";
import { callsHoldpoint, onlyReads } from "@/lib/shell/reads";
import { type TaskFacts, ownReports, sendsBack } from "@/lib/tasks/task-facts";
import type { EvidenceRow, Notice } from "./evidence";
import { finding, buildRow } from "./row";

const MAX_NAMED = 3;
const ENDINGS = new Map([
  ["unknown", "gave no exit status"],
  ["killed", "was killed"],
  ["running", "has not ended"],
]);

/** Once every check passes, it no longer matters how an earlier command ended. */
export function commandsRow(taskFacts: TaskFacts, checkRows: readonly EvidenceRow[]): EvidenceRow {
  const allChecksPass = checkRows.length > 0 && checkRows.every(({ state }) => state === "met");
  const open = allChecksPass ? [] : [...new Set(unsettled(taskFacts).filter(matters).map(describe))];
  const more = open.length > MAX_NAMED ? [`No result for ${count(open.length - MAX_NAMED, "more command")}`] : [];
  const shells = taskFacts.events.filter((event) => event.kind === "shell");
  return buildRow(
    {
      fact: "commands",
      expected: "A known result for every foreground command",
      source: shells.length === 0 ? "none" : shells.every(({ measured }) => measured) ? "holdpoint" : "hook",
      reproduce: `holdpoint activity --task ${taskFacts.task.id}`,
    },
    [...open.slice(0, MAX_NAMED), ...more].map((text) => finding("exit_unknown", text)),
    shells.length > 0 ? "No command is left with an unknown result" : "No commands were observed",
  );
}

export function commandNotices(taskFacts: TaskFacts): Notice[] {
  const harmless = unsettled(taskFacts).filter((event) => !matters(event) && !callsHoldpoint(event.command));
  const texts = harmless.map((event) => `${describe(event)} (${event.background ? "in the background" : "a read"})`);
  return [...new Set(texts)].slice(-MAX_NAMED).map((text) => ({ code: "exit_unknown", text }));
}

/** Commands without a result that neither a known re-run nor a new report after a block has settled. */
function unsettled(taskFacts: TaskFacts): ShellEvent[] {
  const done = ownReports(taskFacts).filter(({ status }) => status === "done");
  const answeredBlock = taskFacts.judgments.findLast(
    (judgment) => sendsBack(judgment) && done.some(({ name }) => !judgment.reports.includes(name)),
  );
  const settledUntil = answeredBlock?.at ?? "";

  const open = new Map<string, ShellEvent>();
  for (const event of taskFacts.events) {
    if (event.kind !== "shell" || event.at <= settledUntil) continue;
    const key = `${event.cwd ?? "."} ${oneLine(event.command)}`;
    if (ENDINGS.has(event.exit.kind)) open.set(key, event);
    else if (event.exit.kind !== "not_run") open.delete(key);
  }
  return [...open.values()];
}

function matters({ background, command, exit }: ShellEvent): boolean {
  return !background && !onlyReads(command) && !(exit.kind === "running" && callsHoldpoint(command));
}

function describe({ command, exit }: ShellEvent): string {
  return `${code(clipped(oneLine(command), 80))} ${ENDINGS.get(exit.kind)}`;
}
