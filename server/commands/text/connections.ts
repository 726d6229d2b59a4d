import colors from "picocolors";
import { clipped, oneLine } from "@/lib/base/words";
import type { Connection } from "@/lib/tools/connection";
import { localTime, paragraphs, table, wrapped } from "./layout";

const STATES: Record<Connection["state"], string> = {
  connected: "connected",
  outdated: colors.yellow("out of date"),
  not_connected: colors.dim("not connected"),
  unreadable: colors.yellow("unreadable"),
};

export function renderConnections(connections: Connection[]): string {
  const rows = connections.map(({ name, state, lastEvent }) => [
    name,
    STATES[state],
    lastEvent ? `${localTime(lastEvent.at)}, from ${lastEvent.agent}` : state === "not_connected" ? "" : "none yet",
  ]);
  return paragraphs(table(rows, ["TOOL", "SETTINGS", "LAST EVENT"]), connections.flatMap(notesOn).join("\n"));
}

function notesOn({ tool, name, state, why, installed, lastEvent, faults, todo }: Connection): string[] {
  const notes = [
    why,
    state === "not_connected" && installed && `Installed here. Connect it with \`holdpoint connect ${tool}\`.`,
    state === "connected" && !lastEvent && `No event has arrived. ${todo.join(" ")}`,
    ...faults.map(({ at, message }) => `Its hook failed at ${localTime(at)}: ${clipped(oneLine(message), 200)}`),
  ];
  return notes.flatMap((note) => (note ? [wrapped(`${name}: ${note}`)] : []));
}
