import fs from "node:fs";
import path from "node:path";
import colors from "picocolors";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import type { LedgerFact } from "@/lib/ledger/entry";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import type { Connection } from "@/lib/tools/connection";
import { TOOLS } from "@/lib/tools/tools";
import { paragraphs, table } from "@/server/commands/text/layout";
import { Context } from "@/server/context/context";
import { editSettings } from "@/server/context/edit-settings";
import { detectChecks } from "@/server/evidence/detect/detect";
import { type Trial, tryChecks } from "@/server/evidence/detect/try-checks";
import { saveProbes } from "@/server/evidence/probes";
import type { Step } from "@/server/fcop/steps";
import { layoutFor } from "@/server/store/detect-format";
import { withSetting } from "@/server/store/edit-settings-text";
import { parseSettings, settingsText } from "@/server/store/settings-file";
import { ifPresent, readText, refuseLinks } from "@/server/system/files";
import { STATE_FOLDER } from "@/server/system/paths";
import { CONNECTORS } from "@/server/tools/connect/connectors";
import { listConnections } from "./connections";
import { defineCommand } from "./define";
import { seatField } from "./fields";

interface Initialised {
  root: string;
  /** Paths that were created or added to. Empty when everything was there. */
  written: string[];
  roles: string[];
  /** Each check's command, by name, as the settings now stand. */
  checks: Record<string, string>;
  /** How each detected check fared. Empty when there were settings already. */
  tried: Trial[];
  setup: string | null;
  autoSeat: string | null;
  sessions: boolean;
  connections: Connection[];
}

export const initCommands = {
  init: defineCommand({
    summary: "Create the workspace and holdpoint.yaml, keeping what exists",
    details: [
      "It takes the checks from your package scripts, Makefile and GitHub workflows, or else the usual ones for " +
        "Python, Cargo and Go, in forms that change no file. It tries each in a scratch checkout for up to a " +
        "minute, and leaves out one that changes a tracked file or is not installed. Tests always stay.",
      "Git ignores fcop/ unless you pass --track, since a stash or checkout would move tasks. With --yes, or " +
        "without a terminal, it connects no tool.",
    ],
    example: "holdpoint init",
    section: "start",
    access: "admin",
    writes: true,
    input: z.strictObject({
      yes: z.boolean().default(false).describe("ask nothing"),
      track: z.boolean().default(false).describe("keep fcop/ in git instead of ignoring it"),
      autoSeat: seatField.optional().describe("give each new agent a slot of this role"),
      sessions: z
        .boolean()
        .default(false)
        .describe("make a task of each agent's prompt, and check its work as each turn ends"),
      fcop: z.literal([3, 4]).optional().describe("the FCoP version of a new workspace: 3, the default, or 4"),
    }),
    needsWorkspace: false,
    long: true,
    progress: "Looking for checks",
    async run({ track, autoSeat, sessions, fcop }, context): Promise<Initialised> {
      const { project, session, workspace } = context;
      const { roles } = workspace.team;
      // Wrong flags are refused before any check is tried.
      layoutFor(fcop, project.format);
      if (autoSeat && !roles.includes(autoSeat))
        throw new Refusal("usage", `${autoSeat} is not a role. Use one of ${roles.join(", ")}.`);
      const hasSettings =
        workspace.ledger.settingsText !== null || fs.existsSync(path.join(project.root, SETTINGS_FILE));
      const found = hasSettings ? { checks: {}, setup: undefined, uninstalled: [] } : detectChecks(project.root);
      const tried = await tryChecks(project.root, found, session);
      if (session.signal?.aborted) throw new Refusal("failed", "Stopped. Nothing was written.");
      const checks = Object.fromEntries(tried.filter(({ kept }) => kept).map(({ name, run }) => [name, { run }]));
      const detected = settingsText({ checks, setup: found.setup });
      return project.write(async () =>
        createWorkspace({ track, autoSeat, sessions, fcop, detected, tried }, new Context(session, context.actor)),
      );
    },
    text: renderInitialised,
  }),
};

interface Plan {
  track: boolean;
  autoSeat: string | undefined;
  sessions: boolean;
  fcop: 3 | 4 | undefined;
  /** The settings to write, if there are none. */
  detected: string;
  tried: Trial[];
}

function createWorkspace({ track, autoSeat, sessions, fcop, detected, tried }: Plan, context: Context): Initialised {
  const { root, info } = context.project;
  const layout = layoutFor(fcop, context.project.format);
  const settings = ifPresent(() => readText(path.join(root, SETTINGS_FILE))) ?? detected;
  // Only the first init records the settings. Later edits wait for ADMIN to accept them.
  const isFirst = context.workspace.ledger.settingsText === null;
  if (isFirst) parseSettings(settings, context.workspace.team);
  const facts: LedgerFact[] = isFirst ? [{ type: "settings", text: settings }] : [];

  // Whether an existing workspace is in git was its owner's choice.
  const ignore = planIgnoring(root, track || info.format ? [STATE_FOLDER] : [STATE_FOLDER, "fcop"]);
  const files = [
    { path: "fcop/fcop.json", text: layout.manifest(context.now) },
    { path: SETTINGS_FILE, text: context.workspace.ledger.settingsText ?? settings },
  ].filter((file) => !fs.existsSync(path.join(root, file.path)));
  context.commit(
    facts,
    files.map((file): Step => ({ do: "publish", ...file })),
  );
  for (const folder of layout.folders) fs.mkdirSync(path.join(root, "fcop", folder), { recursive: true });

  const written = [...files.map((file) => file.path), ...(ignore() ? [".gitignore"] : [])];
  const role =
    autoSeat ??
    (sessions ? (context.workspace.settings.auto_seat ?? workerAmong(context.workspace.team.roles)) : undefined);
  const edits = [role && setAutoSeat(role, context), sessions && turnOnSessions(context)];
  if (edits.includes(true) && !written.includes(SETTINGS_FILE)) written.push(SETTINGS_FILE);
  const { team, settings: inForce } = context.workspace;
  saveProbes(root, inForce);
  const checks = Object.fromEntries(Object.entries(inForce.checks).map(([name, { run }]) => [name, run]));
  return {
    root,
    written,
    roles: team.roles,
    checks,
    tried,
    setup: inForce.setup ?? null,
    autoSeat: inForce.auto_seat ?? null,
    sessions: inForce.sessions,
    connections: listConnections(context),
  };
}

/** Says whether the settings had to be changed. */
function setAutoSeat(role: string, context: Context): boolean {
  if (context.workspace.settings.auto_seat === role) return false;
  editSettings((text) => withSetting(text, "auto_seat", role, "Each new agent gets a slot of this role."), context);
  return true;
}

function turnOnSessions(context: Context): boolean {
  if (context.workspace.settings.sessions) return false;
  editSettings(
    (text) => withSetting(text, "sessions", "true", "A prompt is a task, and is checked as each turn ends."),
    context,
  );
  return true;
}

/** Refuses a link, which git would not read. What it returns says whether .gitignore had to be added to. */
function planIgnoring(root: string, folders: string[]): () => boolean {
  const file = path.join(root, ".gitignore");
  const text = ifPresent(() => readText(file)) ?? "";
  const listed = new Set(text.split("\n").map((line) => line.trim().replace(/^\/|\/$/g, "")));
  const lines = folders.filter((folder) => !listed.has(folder)).map((folder) => `/${folder}/\n`);
  if (lines.length === 0) return () => false;
  refuseLinks(root, ".gitignore");
  return () => {
    fs.appendFileSync(file, (/[^\n]$/.test(text) ? "\n" : "") + lines.join(""));
    return true;
  };
}

function renderInitialised(made: Initialised): string {
  return paragraphs(renderWorkspace(made), renderNextSteps(made));
}

export function renderWorkspace({ root, written, roles, checks, tried, setup }: Initialised): string {
  const done = written.length > 0 ? `Wrote ${written.join(", ")}.` : "Everything was there already.";
  const chosen = Object.entries(checks).map(([name, command]) => {
    const trial = tried.find((other) => other.kept && other.name === name);
    return [`  ${name}`, command, ...(trial ? [describeTrial(trial)] : [])];
  });
  const leftOut = tried.filter(({ kept }) => !kept).map(({ name, run, why }) => [`  ${name}`, run, why ?? ""]);
  return paragraphs(
    `Workspace ready in ${root}, with the seats ${roles.join(", ")}.\n${done}`,
    chosen.length > 0
      ? `Checks that every new task must pass:\n${table(chosen)}${setup ? `\nFresh checkouts are set up with: ${setup}` : ""}`
      : "No checks were found. Name them in holdpoint.yaml, then run `holdpoint config accept`.",
    ...(leftOut.length > 0 ? [`Left out:\n${table(leftOut)}`] : []),
  );
}

function describeTrial({ result, why }: Trial): string {
  const word = { passed: "passed", failed: colors.red("failed"), not_run: colors.yellow("could not run") }[result];
  return why ? `${word}: ${why}` : word;
}

export function renderNextSteps(
  { roles, autoSeat, sessions, connections }: Initialised,
  opensDashboard = false,
): string {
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
    ...(opensDashboard ? [] : [["holdpoint", "open the dashboard"]]),
    autoSeat
      ? [
          program,
          `start your tool as usual; ${sessions ? "each prompt that edits gets a verdict" : `it gets a ${autoSeat} slot`}`,
        ]
      : [`holdpoint launch ${worker} -- ${program}`, "start your tool in a seat"],
    ...(sessions ? [] : [[`holdpoint task new --to ${worker} --title "…"`, "send it a task, when you want to"]]),
  ];
  const list = table(steps.map(([line, why]) => [`  ${line}`, colors.dim(why)]));
  return opensDashboard ? `Next, in another terminal:\n${list}\n` : `Next:\n${list}`;
}

function workerAmong(roles: string[]): string | undefined {
  return roles.includes("DEV") ? "DEV" : roles[0];
}
