import colors from "picocolors";
import { TOOLS } from "@/lib/commands/connections";
import type { Configuration, Initialised } from "@/lib/commands/workspace";
import { CONNECTORS } from "@/server/tools/connect/connectors";
import { indented, paragraphs, table } from "./layout";
import type { Renderers } from "./renderer";

export const workspaceRenderers: Renderers<"init" | "config show" | "config accept"> = {
  init: { text: renderInitialised },
  "config show": { text: renderConfiguration },
  "config accept": { text: ({ accepted }) => `These settings are in force:\n\n${indented(accepted)}` },
};

function renderInitialised(made: Initialised): string {
  return paragraphs(renderWorkspace(made), renderNextSteps(made));
}

export function renderWorkspace({ root, written, roles, checks, setup }: Initialised): string {
  const done = written.length > 0 ? `Wrote ${written.join(", ")}.` : "Everything was there already.";
  const chosen = Object.entries(checks).map(([name, command]) => [`  ${name}`, command]);
  return paragraphs(
    `Workspace ready in ${root}, with the seats ${roles.join(", ")}.\n${done}`,
    chosen.length > 0
      ? `Checks that every new task must pass:\n${table(chosen)}${setup ? `\nFresh checkouts are set up with: ${setup}` : ""}`
      : "No checks were found. Name them in holdpoint.yaml, then run `holdpoint config accept`.",
  );
}

export function renderNextSteps({ roles, autoSeat, connections }: Initialised): string {
  const connected = connections.filter(({ state }) => state === "connected");
  const installed = connections.filter((connection) => connection.installed);
  const [first] = [...connected, ...installed];
  const program = first ? CONNECTORS[first.tool].programs[0] : "TOOL";
  const worker = autoSeat ?? workerAmong(roles);
  const connecting = first
    ? installed.map(({ tool, name }) => [`holdpoint connect ${tool}`, `show the work of ${name}`])
    : [["holdpoint connect TOOL", `show its work: ${TOOLS.join(", ")}`]];
  const steps = [
    ...(connected.length > 0 ? [] : connecting),
    ["holdpoint", "open the dashboard"],
    autoSeat
      ? [program, `start your tool as usual; it gets a ${autoSeat} slot`]
      : [`holdpoint launch ${worker} -- ${program}`, "start your tool in a seat"],
    [`holdpoint task new --to ${worker} --title "…"`, "send it a task, when you want to"],
  ];
  return `Next:\n${table(steps.map(([line, why]) => [`  ${line}`, colors.dim(why)]))}`;
}

export function workerAmong(roles: string[]): string | undefined {
  return roles.includes("DEV") ? "DEV" : roles[0];
}

function renderConfiguration({ accepted, waiting }: Configuration): string {
  return paragraphs(
    accepted ? `In force:\n\n${indented(accepted)}` : "No settings are in force.",
    waiting && `${colors.yellow("Waiting")} for \`holdpoint config accept\`:\n\n${indented(waiting.text)}`,
    waiting?.fault && colors.red(waiting.fault),
  );
}
