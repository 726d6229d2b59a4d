import fs from "node:fs";
import path from "node:path";
import { type Actor, UNBOUND } from "@/lib/base/actor";
import { errorMessage } from "@/lib/base/words";
import { isQuarantineOn } from "@/lib/guard/policy/breaches-of-paths";
import { howToDraft, readingList } from "@/lib/seats/orientation";
import { HANDOFF_FOLDER, STATUS_NAME } from "@/lib/sharing/handoffs/handoff";
import { QUARANTINE_FOLDER } from "@/lib/sharing/quarantine/draft";
import type { Session } from "@/server/context/context";
import { liveThreadsFor, unreadHandoffsFor } from "@/server/sharing/handoffs/threads";
import type { Project } from "@/server/store/project";
import { relativePath } from "@/server/system/paths";
import { logFault } from "@/server/tools/fault-log";

/** The paragraphs that tell a starting agent where to read and, if it is quarantined, where to write. */
export async function pointersFor({ seat }: Actor, tool: string | null, session: Session): Promise<string[]> {
  const { project, worktree, cwd } = session;
  const shown = (file: string): string => (file.startsWith(cwd + path.sep) ? relativePath(cwd, file) : file);
  const source = project.workspace.settings.rules?.source;
  const rules = source && path.join(worktree, source);
  const forSeat = <Item>(read: (seat: string, project: Project) => Promise<Item[]>): Promise<Item[]> =>
    read(seat, project).catch((error: unknown) => {
      // A folder that cannot be read must not cost an agent its greeting.
      logFault(project.root, tool ?? "generic", errorMessage(error));
      return [];
    });
  const reading = readingList({
    rules: rules && fs.existsSync(rules) ? shown(rules) : null,
    statusFile: shown(path.join(project.root, HANDOFF_FOLDER, STATUS_NAME)),
    liveThreads: (await forSeat(liveThreadsFor)).length,
    unreadHandoffs: (await forSeat(unreadHandoffsFor)).map(({ id }) => id),
  });
  const { settings, ledger } = project.workspace;
  const drafting =
    seat === UNBOUND && isQuarantineOn(settings, ledger.holders.size)
      ? howToDraft(shown(path.join(project.root, QUARANTINE_FOLDER)), tool)
      : null;
  return [reading, drafting].filter((paragraph) => paragraph !== null);
}
