import colors from "picocolors";
import type { Configuration, Initialised } from "@/lib/commands/workspace";
import type { Problem } from "@/lib/workspace/views";
import { indented, paragraphs, table } from "./layout";

export function renderInitialised({ root, written, roles, checks, setup }: Initialised): string {
  const done = written.length > 0 ? `Wrote ${written.join(", ")}.` : "Everything was there already.";
  const chosen = Object.entries(checks).map(([name, command]) => [`  ${name}`, command]);
  const worker = roles.includes("DEV") ? "DEV" : roles[0];
  return paragraphs(
    `Workspace ready in ${root}, with the seats ${roles.join(", ")}.\n${done}`,
    chosen.length > 0
      ? `Checks that every new task must pass:\n${table(chosen)}${setup ? `\nFresh checkouts are set up with: ${setup}` : ""}`
      : "No checks were found. Name them in holdpoint.yaml, then run `holdpoint config accept`.",
    `Next:\n${table([
      ["  holdpoint", colors.dim("open the dashboard")],
      [`  holdpoint seat assign ${worker} my-agent`, colors.dim("seat an agent started with HOLDPOINT_AGENT=my-agent")],
      [`  holdpoint task new --to ${worker} --title "…"`, colors.dim("send it a task")],
    ])}`,
  );
}

export function renderProblems(problems: Problem[]): string {
  if (problems.length === 0) return "No problems found.";
  return paragraphs(
    ...problems.map(({ path, cause, remedy }) => `${colors.yellow("!")} ${path}\n  ${cause}\n  ${colors.dim(remedy)}`),
  );
}

export function renderConfiguration({ accepted, waiting }: Configuration): string {
  return paragraphs(
    accepted ? `In force:\n\n${indented(accepted)}` : "No settings are in force.",
    waiting && `${colors.yellow("Waiting")} for \`holdpoint config accept\`:\n\n${indented(waiting.text)}`,
    waiting?.fault && colors.red(waiting.fault),
  );
}
