import { BOARD_STAGES, type Stage } from "./envelope";

/** Where a workspace may lie in a project, newest convention first. */
export const WORKSPACE_FOLDERS = ["fcop", "docs/agents"] as const;

/** Folders of a workspace that hold copies, logs or standing documents, never state. */
const NOT_STATE = new Set(["cold", "operations", "shared", "logs", "ledger", "attachments", "internal", "alerts"]);

export function holdsEnvelopes(topFolder: string): boolean {
  return !NOT_STATE.has(topFolder);
}

export interface FolderPosition {
  /** Null outside the folders where tasks belong. */
  stage: Stage | null;
  archived: boolean;
}

/** What a file's folders, from the workspace down, say of it. The same rule serves every layout. */
export function folderPosition(folders: readonly string[]): FolderPosition {
  const [top, second] = folders;
  if (top === "history") return { stage: "history", archived: true };
  if (top === "log" || folders.includes("_archive") || (top === "_lifecycle" && second === "archive")) {
    return { stage: "archive", archived: true };
  }
  if (top === "tasks") return { stage: "inbox", archived: false };
  const stage = top === "_lifecycle" ? BOARD_STAGES.find((name) => name === second) : undefined;
  return { stage: stage ?? null, archived: false };
}

/** Past review. Such tasks pile up, so whatever runs often leaves them unread. */
export function isFinished({ stage, archived }: FolderPosition): boolean {
  return archived || stage === "done";
}
