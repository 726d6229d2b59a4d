import type { ShellEvent } from "@/lib/activity/event";
import { clipped, code, count, oneLine } from "@/lib/base/words";
import type { Change } from "@/lib/evidence/change/change";
import { callsHoldpoint, onlyReads } from "@/lib/shell/reads";
import { type Notice, finding, buildRow, type RowRule, MAX_LISTED } from "./row";

const MAX_NAMED = 3;
const ENDINGS = new Map([
  ["unknown", "gave no exit status"],
  ["killed", "was killed"],
  ["running", "has not ended"],
]);

/** Once every check passes, it no longer matters how an earlier command ended. */
export const commandsRows: RowRule = (change, { rows }) => {
  const checks = rows.filter(({ fact }) => fact.startsWith("check:"));
  const allChecksPass = checks.length > 0 && checks.every(({ state }) => state === "met");
  const open = allChecksPass ? [] : unsettled(change).filter(matters);
  const named = [...new Set(open.map(describe))];
  const more = named.length > MAX_NAMED ? [`No result for ${count(named.length - MAX_NAMED, "more command")}`] : [];
  const shells = change.events.filter((event) => event.kind === "shell");
  const head = {
    fact: "commands",
    expected: "A known result for every foreground command",
    source: shells.length === 0 ? "none" : shells.every(({ measured }) => measured) ? "holdpoint" : "hook",
    reproduce: change.reproduce.activity,
    data: { endings: open.slice(0, MAX_LISTED).map(({ id, exit }) => `${id} ${exit.kind}`) },
  };
  const findings = [...named.slice(0, MAX_NAMED), ...more].map((text) => finding("exit_unknown", text));
  const whenMet = shells.length > 0 ? "No command is left with an unknown result" : "No commands were observed";
  return [buildRow(head, findings, whenMet)];
};

export function commandNotices(change: Change): Notice[] {
  const harmless = unsettled(change).filter((event) => !matters(event) && !callsHoldpoint(event.command));
  const texts = harmless.map((event) => `${describe(event)} (${event.background ? "in the background" : "a read"})`);
  return [...new Set(texts)].slice(-MAX_NAMED).map((text) => ({ code: "exit_unknown", text }));
}

/** Commands without a result that neither a known re-run nor a judge has settled. */
function unsettled({ events, settledUntil }: Change): ShellEvent[] {
  const open = new Map<string, ShellEvent>();
  for (const event of events) {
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
