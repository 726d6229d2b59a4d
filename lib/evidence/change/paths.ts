import { SETTINGS_FILE } from "@/lib/settings/file-name";
import { TOOL_FACTS } from "@/lib/tools/tools";

/** The workspace, handoffs and Holdpoint's state change with commands, and are nobody's delivery. */
export function isBookkeeping(path: string): boolean {
  return path.startsWith("fcop/") || path.startsWith(".holdpoint/") || path.startsWith("collab/handoffs/");
}

/** What a file manager leaves in any folder that it shows. */
export function isLitter(path: string): boolean {
  return /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$/.test(path);
}

const SET_UP_FILES = new Set([SETTINGS_FILE, ".gitignore", ...TOOL_FACTS.flatMap((tool) => tool.setUpFiles)]);

/** What `init` and `connect` write. People often leave these uncommitted, so no check's result hangs on them. */
export function isSetUpFile(path: string): boolean {
  return SET_UP_FILES.has(path);
}
