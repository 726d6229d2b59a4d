import path from "node:path";
import * as z from "zod";
import { errorMessage } from "@/lib/base/words";
import { TOOL_NAMES, TOOLS } from "@/lib/tools/tools";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Connection, HookFault } from "@/lib/tools/connection";
import type { Location } from "@/server/store/locate";
import { LineTail } from "@/server/system/json-lines";
import { FAULT_LOG } from "@/server/system/paths";
import type { Connector } from "@/server/tools/shared/connector";
import { CONNECTORS, installedProgram, thisProgram } from "./connectors";
import { type ConnectTarget, planEdits } from "./edits";

const RECENT_MS = 24 * 60 * 60 * 1000;
const MAX_FAULTS = 3;

const faultSchema = z.object({ at: z.iso.datetime(), tool: z.string(), message: z.string() });

export function connectionsIn(
  place: Pick<Location, "root" | "worktree">,
  { activity }: Workspace,
  now: Date,
): Connection[] {
  const events = activity.all();
  const faults = recentFaults(place.root, now);
  return TOOLS.map((tool) => {
    const connector = CONNECTORS[tool];
    const last = events.findLast((event) => event.tool === tool);
    const own = faults.filter((fault) => fault.tool === tool).map(({ at, message }) => ({ at, message }));
    return {
      tool,
      name: TOOL_NAMES[tool],
      installed: installedProgram(connector) !== undefined,
      ...connectionState(connector, place),
      lastEvent: last ? { at: last.at, agent: last.agent, kind: last.kind } : null,
      faults: own.slice(-MAX_FAULTS),
      todo: connector.todo,
    };
  });
}

function connectionState(connector: Connector, place: ConnectTarget): Pick<Connection, "state" | "why"> {
  try {
    const files = connector.files(thisProgram());
    if (planEdits(files, "remove", place).length === 0) return { state: "not_connected", why: null };
    const lacking = planEdits(files, "add", place).map((edit) => edit.path);
    if (lacking.length === 0) return { state: "connected", why: null };
    const why = `Missing or out of date in ${lacking.join(", ")}. Run \`holdpoint connect ${connector.tool}\`.`;
    return { state: "outdated", why };
  } catch (error) {
    return { state: "unreadable", why: errorMessage(error) };
  }
}

function recentFaults(root: string, now: Date): (HookFault & { tool: string })[] {
  const { lines } = new LineTail(path.join(root, FAULT_LOG)).read();
  return lines
    .flatMap(({ value }) => faultSchema.safeParse(value).data ?? [])
    .filter(({ at }) => now.getTime() - Date.parse(at) < RECENT_MS);
}
