// A tool's settings name no path of this machine. They call `holdpoint` with one folder put first on the PATH, where
// `connect` keeps a script that knows the paths. So they can be committed, and an upgrade leaves them as they are.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { shellWord } from "@/lib/base/words";
import { ifPresent, readText, replace } from "@/server/system/files";
import { findProgram } from "@/server/system/find-program";
import type { Program } from "./connector";

const FOLDER = ".local/share/holdpoint/bin";

/** For a shell line. It is also valid in fish, since Codex runs hooks in the user's shell. */
export const LAUNCHER_FIRST = `PATH="$HOME/${FOLDER}:$PATH"`;

export function launcherFile(): string {
  return path.join(os.homedir(), FOLDER, "holdpoint");
}

/** Where Node or Holdpoint has moved, it takes the one on the PATH. */
function launcherText([node, script]: Program): string {
  return `#!/bin/sh
# Written by \`holdpoint connect\`. Coding tools start Holdpoint through it.
# Starts ${JSON.stringify(script)}
PATH=\${PATH#"\${0%/*}":}
node=${shellWord(node)}
script=${shellWord(script)}
[ -f "$script" ] || { [ "$(command -v holdpoint)" != "$0" ] && exec holdpoint "$@"; exit 127; }
[ -x "$node" ] || node=node
exec "$node" "$script" "$@"
`;
}

export function installLauncher(program: Program): void {
  const text = launcherText(program);
  if (ifPresent(() => readText(launcherFile())) !== text) replace(launcherFile(), text, 0o755);
}

/** Why the tools would not start this copy of Holdpoint. Null if they would. */
export function launcherFault([, script]: Program): string | null {
  const named = /^# Starts (".*")$/m.exec(ifPresent(() => readText(launcherFile())) ?? "")?.[1];
  const saved = named && (JSON.parse(named) as string);
  const started = saved && fs.existsSync(saved) ? saved : findProgram("holdpoint", ".");
  if (!started) return "Its hooks cannot find Holdpoint.";
  return started === saved && saved !== script ? `Its hooks start another copy of Holdpoint, ${saved}.` : null;
}
