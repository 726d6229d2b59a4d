import type { Command } from "commander";
import colors from "picocolors";
import { oneLine } from "@/lib/base/words";
import { idFromName } from "@/lib/fcop/names";
import type { LedgerEntry } from "@/lib/ledger/entry";
import { entryEvent } from "@/lib/views/stream/stream";
import { sessionIn } from "@/server/context/session";
import { Project } from "@/server/store/project";
import { colouredFor, inert } from "@/server/system/terminal";
import { printSettingsNote } from "./output";
import { readSharedOptions, withSharedOptions } from "./shared-options";

/** Bookkeeping, which would bury the lines that matter. */
const UNTOLD = new Set<LedgerEntry["type"]>(["agent_started", "alias", "told", "denial_heard"]);

/** Call it after the table's commands, whose group it gives an action of its own. */
export function addTeamCommand(program: Command): void {
  const group = program.commands.find((command) => command.name() === "team");
  (group ?? withSharedOptions(program.command("team"), "holdpoint team"))
    .description("Start each seat's agent whenever there is work for it, until Ctrl-C")
    .action((_flags: unknown, command: Command) => team(readSharedOptions(command)));
}

async function team({ folder, json }: { folder: string; json: boolean }): Promise<void> {
  const { runTeam } = await import("@/server/hosts/team/runtime");
  const found = sessionIn(folder);
  const project = new Project(found.project.root, { sheds: true });
  await project.read();
  if (project.configuration.waiting && project.workspace.settings.team) printSettingsNote();

  // Nothing may end this process at once, not even a closed terminal: it has agents to end and seats to free.
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners("error").on("error", () => stop.abort());

  let told = project.workspace.ledger.entries.length;
  project.on("news", () => {
    const { entries } = project.workspace.ledger;
    for (const entry of entries.slice(told)) if (!UNTOLD.has(entry.type)) print(entry, json);
    told = entries.length;
  });
  await runTeam({ ...found, project }, stop.signal);
}

function print(entry: LedgerEntry, json: boolean): void {
  const event = inert(entryEvent(entry));
  const log = entry.type === "turn_ended" ? entry.log : undefined;
  if (json) {
    const seat = "seat" in entry ? entry.seat : event.seat;
    return console.log(JSON.stringify({ type: entry.type, ...event, seat, log }));
  }
  const time = colors.dim(new Date(entry.at).toTimeString().slice(0, 8));
  const who = event.kind === "team" ? "team" : (event.seat ?? event.agent);
  const text = "text" in event ? oneLine(event.text ?? "") : event.kind;
  const line = [time, colors.bold(who.padEnd(6)), text, colors.dim(log ?? hintAfter(entry))].join("  ");
  console.log(colouredFor(process.stdout, line).trimEnd());
}

function hintAfter(entry: LedgerEntry): string {
  if (entry.type === "team_started") return "Ctrl-C ends every agent and frees the seats.";
  return entry.type === "limit_reached"
    ? `\`holdpoint team retry ${inert(idFromName(entry.task))}\` lets it go on.`
    : "";
}
