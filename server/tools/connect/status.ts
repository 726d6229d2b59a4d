import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import { DAY_MS } from "@/lib/base/duration";
import { errorMessage, listed } from "@/lib/base/words";
import { gateSeconds } from "@/lib/settings/gate";
import { TOOL_NAMES, TOOLS } from "@/lib/tools/tools";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Connection, HookFault } from "@/lib/tools/connection";
import { LineTail } from "@/server/system/json-lines";
import { FAULT_LOG } from "@/server/system/paths";
import type { Connector, ToolFile } from "@/server/tools/shared/connector";
import { LAUNCHER_FIRST, launcherFault } from "@/server/tools/shared/launcher";
import { CONNECTORS, installedProgram, thisProgram } from "./connectors";
import { planEdits, readParts } from "./edits";
import { filesForWorktrees, otherWorktrees } from "./worktrees";

const RECENT_MS = DAY_MS;
const MAX_FAULTS = 3;

const faultSchema = z.object({ at: z.iso.datetime(), tool: z.string(), message: z.string() });

export function connectionsIn(root: string, { activity, settings }: Workspace, now: Date): Connection[] {
  const events = activity.all();
  const faults = recentFaults(root, now);
  const gated = gateSeconds(settings) !== null;
  return TOOLS.map((tool) => {
    const connector = CONNECTORS[tool];
    const last = events.findLast((event) => event.tool === tool);
    const own = faults.filter((fault) => fault.tool === tool).map(({ at, message }) => ({ at, message }));
    return {
      tool,
      name: TOOL_NAMES[tool],
      installed: installedProgram(connector) !== undefined,
      ...connectionState(connector, root, gated),
      lastEvent: last ? { at: last.at, agent: last.agent, kind: last.kind } : null,
      faults: own.slice(-MAX_FAULTS),
      todo: connector.todo,
    };
  });
}

function connectionState(connector: Connector, root: string, gated: boolean): Pick<Connection, "state" | "why"> {
  try {
    const files = connector.files(thisProgram());
    const removals = planEdits(files, "remove", { worktree: root });
    if (removals.length === 0) return { state: "not_connected", why: null };
    const lacking = lackingIn(root, files, gated);
    const hides = files.find(
      (file) => file.hides && removals.some((edit) => edit.path === file.path && edit.action === "remove"),
    );
    const fault = [
      lacking.length > 0 && `Missing or out of date in ${lacking.join(", ")}.`,
      hides?.hides && fs.existsSync(path.join(root, hides.hides)) && `${hides.path} hides your ${hides.hides}.`,
      usesLauncher(connector, root) && launcherFault(thisProgram()),
    ].find(Boolean);
    const connect = `\`holdpoint connect ${connector.tool}\``;
    if (fault) return { state: "outdated", why: `${fault} Run ${connect}.` };
    const unhooked = otherWorktrees(root).filter((worktree) => lacksHooks(connector, root, worktree));
    if (unhooked.length === 0) return { state: "connected", why: null };
    const remedy = `Run ${connect}. Where git tracks the tool's settings, commit them and merge that commit there.`;
    return { state: "outdated", why: `No hooks in ${listed(unhooked, 3)}. ${remedy}` };
  } catch (error) {
    return { state: "unreadable", why: errorMessage(error) };
  }
}

/** The files whose parts do not work, there or where an earlier release put them. */
function lackingIn(folder: string, files: ToolFile[], gated: boolean): string[] {
  const working = readParts(files, folder).filter(
    ({ part, text }) => part.works?.(text, gated) ?? part.add(text) === text,
  );
  const kinds = new Set(working.map(({ part }) => part.kind));
  return files.flatMap((file) => (!file.former && file.parts.some(({ kind }) => !kinds.has(kind)) ? file.path : []));
}

function lacksHooks(connector: Connector, root: string, worktree: string): boolean {
  const files = connector.files(thisProgram());
  const own = new Set(filesForWorktrees(connector, root).map((file) => file.path));
  return !files.some((file) => holdsHooks([file], file.former || own.has(file.path) ? worktree : root));
}

export function holdsHooks(files: ToolFile[], folder: string): boolean {
  return readParts(files, folder).some(({ part, text }) => part.kind === "hooks" && part.remove(text) !== text);
}

/** Release 0.1.0 wrote full paths in its place. */
export function usesLauncher(connector: Connector, root: string): boolean {
  const written = JSON.stringify(LAUNCHER_FIRST).slice(1, -1);
  return readParts(connector.files(thisProgram()), root).some(({ text }) => text.includes(written));
}

function recentFaults(root: string, now: Date): (HookFault & { tool: string })[] {
  const { lines } = new LineTail(path.join(root, FAULT_LOG)).read();
  return lines
    .flatMap(({ value }) => faultSchema.safeParse(value).data ?? [])
    .filter(({ at }) => now.getTime() - Date.parse(at) < RECENT_MS);
}
