import type { Action } from "@/lib/activity/action";
import type { ShellDetail } from "@/lib/activity/event";
import type { ReportedEvent } from "./adapter";
import { toolEvent } from "./payload";

interface Call {
  id: string | undefined;
  name: string;
  input: unknown;
  /** Left out for a call that is neither a command, a read nor an edit. */
  action: Action | undefined;
}

/** The events of a call that has ended. The first takes the place of the one that announced it. */
export function endedCall(
  { id, name, input, action }: Call,
  hasFailed: boolean,
  shell: Pick<ShellDetail, "exit" | "output" | "background" | "job">,
): ReportedEvent[] {
  if (action?.kind === "shell") return [{ id, kind: "shell", command: action.command, ...shell }];
  if (hasFailed || !action || action.kind === "tool") return [{ id, ...toolEvent(name, input) }];
  const paths = action.kind === "read" ? action.paths : action.writes.map(({ path }) => path);
  return paths.map((path, index) => ({ id: id && index > 0 ? `${id}:${index}` : id, kind: action.kind, path }));
}
