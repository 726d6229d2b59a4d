import fs from "node:fs";
import path from "node:path";
import { howToDraft, readingListOf } from "@/lib/agents/orientation";
import { HANDOFF_FOLDER, STATUS_NAME } from "@/lib/handoffs/handoff";
import { QUARANTINE_FOLDER } from "@/lib/quarantine/draft";
import { type Actor, UNBOUND } from "@/lib/seats/seat";
import { messageOf } from "@/lib/text/words";
import type { Session } from "@/server/commands/context";
import { liveThreadsFor, unreadHandoffsFor } from "@/server/handoffs/threads";
import { relativePath } from "@/server/store/paths";
import type { Project } from "@/server/store/project";
import { logFault } from "./fault-log";

/** The paragraphs that tell a starting agent where to read and, if it is unbound, where to write. */
export async function pointersFor({ seat }: Actor, tool: string | null, session: Session): Promise<string[]> {
  const { project, worktree, cwd } = session;
  const shown = (file: string): string => (file.startsWith(cwd + path.sep) ? relativePath(cwd, file) : file);
  const source = project.workspace.settings.rules?.source;
  const rules = source && path.join(worktree, source);
  const forSeat = <Item>(read: (seat: string, project: Project) => Promise<Item[]>): Promise<Item[]> =>
    read(seat, project).catch((error: unknown) => {
      // A folder that cannot be read must not cost an agent its greeting.
      logFault(project.root, tool ?? "generic", messageOf(error));
      return [];
    });
  const reading = readingListOf({
    rules: rules && fs.existsSync(rules) ? shown(rules) : null,
    statusFile: shown(path.join(project.root, HANDOFF_FOLDER, STATUS_NAME)),
    liveThreads: (await forSeat(liveThreadsFor)).length,
    unreadHandoffs: (await forSeat(unreadHandoffsFor)).map(({ id }) => id),
  });
  const drafting = seat === UNBOUND ? howToDraft(shown(path.join(project.root, QUARANTINE_FOLDER)), tool) : null;
  return [reading, drafting].filter((paragraph) => paragraph !== null);
}
