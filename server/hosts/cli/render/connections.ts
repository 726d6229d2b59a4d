import colors from "picocolors";
import { clipped, oneLine } from "@/lib/base/words";
import { type Rewiring, TOOL_NAMES } from "@/lib/commands/connections";
import type { Connection } from "@/lib/tools/connection";
import { localTime, paragraphs, table, wrapped } from "./layout";
import type { Renderers } from "./renderer";

const STATES: Record<Connection["state"], string> = {
  connected: "connected",
  outdated: colors.yellow("out of date"),
  not_connected: colors.dim("not connected"),
  unreadable: colors.yellow("unreadable"),
};

export const connectionRenderers: Renderers<"connect" | "disconnect" | "connections"> = {
  connect: { text: renderConnected },
  disconnect: { text: renderDisconnected },
  connections: { text: renderConnections },
};

function renderConnected(rewiring: Rewiring): string {
  const { tool, applied, changes, program } = rewiring;
  const name = TOOL_NAMES[tool];
  return paragraphs(
    changes.length === 0
      ? `${name} is already connected.`
      : `${applied ? `Connected ${name}:` : `Connecting ${name} will:`}\n${renderChanges(rewiring)}`,
    changes.length > 0 && colors.dim(`The hooks and the server start this machine's copy of Holdpoint:\n  ${program}`),
    rewiring.enforces &&
      wrapped(
        `The guard ${applied ? "now denies" : "will deny"} breaches, for every connected tool (\`guard: enforce\` in holdpoint.yaml).`,
      ),
    applied && renderTodo(rewiring),
  );
}

export function renderTodo({ todo }: Rewiring): string {
  const steps = [...todo, "Run `holdpoint doctor` to see whether its events arrive."];
  return `Still to do:\n${steps.map((step, index) => `  ${index + 1}. ${step}`).join("\n")}`;
}

function renderDisconnected(rewiring: Rewiring): string {
  const name = TOOL_NAMES[rewiring.tool];
  if (rewiring.changes.length === 0) return `${name} is not connected.`;
  return `${rewiring.applied ? `Disconnected ${name}:` : `Disconnecting ${name} will:`}\n${renderChanges(rewiring)}`;
}

function renderChanges({ changes, applied }: Rewiring): string {
  return table(
    changes.map(({ path, action, what }) => [`  ${action}${applied ? "d" : ""}`, path, colors.dim(what.join(" and "))]),
  );
}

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
