import fs from "node:fs";
import path from "node:path";
import { shellWord } from "@/lib/base/words";
import { git } from "@/server/git/run";
import { ifPresent, readText, rewrite } from "@/server/system/files";
import { LAUNCHER_FIRST } from "@/server/tools/shared/launcher";

const SHEBANG = "#!/bin/sh\n";
/** Each event's section in git's settings. */
const SECTIONS = { "post-checkout": "hook.holdpoint", "post-index-change": "hook.holdpoint-index" };

const start = (name: string): string => `${LAUNCHER_FIRST} holdpoint hook ${name} || true`;

/** In git's `post-checkout`, which gives a new worktree a previous commit of zeros. */
export function hookNewWorktrees(root: string, gitFolder: string, isNeeded: boolean): Promise<void> {
  const line = `case $1 in *[!0]*) ;; *) ${start("checkout")} ;; esac`;
  return setHook(root, gitFolder, "post-checkout", start("checkout"), isNeeded ? line : null);
}

/**
 * In git's `post-index-change`, which follows a stash, a checkout and a reset. It runs often, so the shell starts
 * Holdpoint only for a stash's own index, or when a file is missing. Paths are from the top of a worktree.
 */
export function hookIndexChanges(
  root: string,
  gitFolder: string,
  prefix: string,
  inEach: string[],
  inMain: string[],
): Promise<void> {
  const exists = (file: string): string => `[ -e ${shellWord(path.posix.join(prefix, file))} ]`;
  const present = [...inEach.map(exists), ...inMain.map((file) => `{ [ -f .git ] || ${exists(file)}; }`)].join(" && ");
  const isQuiet = `case \${GIT_INDEX_FILE-} in *.stash.*) false ;; "") ${present} ;; esac`;
  const own = `(cd ${shellWord(`./${prefix}`)} 2>/dev/null && ${start("index")})`;
  return setHook(root, gitFolder, "post-index-change", own, present ? `${isQuiet} || ${own}` : null);
}

async function setHook(
  root: string,
  gitFolder: string,
  event: keyof typeof SECTIONS,
  mark: string,
  line: string | null,
): Promise<void> {
  const section = SECTIONS[event];
  const setting = async (key: string): Promise<string> => (await git(root, ["config", "--default", "", key])).trim();
  // A folder of hooks that `core.hooksPath` names is the project's, or is shared with other projects.
  // From 2.54 on, git also runs the hooks that its settings list.
  if (line && (await setting("core.hooksPath"))) {
    await git(root, ["config", `${section}.event`, event]);
    await git(root, ["config", `${section}.command`, `run() { ${line}; }; run`]);
    return;
  }
  if (await setting(`${section}.event`)) await git(root, ["config", "--remove-section", section]);
  setLine(path.join(gitFolder, "hooks", event), mark, line);
}

/** Puts `line` in place of the one that holds `mark`. A link, or a script in another language, is left alone. */
function setLine(file: string, mark: string, line: string | null): void {
  const saved = ifPresent(() => readText(file));
  const text = saved ?? SHEBANG;
  if (ifPresent(() => fs.lstatSync(file))?.isSymbolicLink() || !/^#!.*\b(ba|da|z)?sh\b/.test(text)) return;
  const [shebang, ...rest] = text.split("\n").filter((each) => !each.includes(mark));
  // First, since the script may end in `exit` or `exec`.
  const edited = [shebang, line ?? [], rest].flat().join("\n");
  if (edited === text) return;
  if (edited === SHEBANG) return fs.rmSync(file);
  rewrite(file, edited);
  if (saved === null) fs.chmodSync(file, 0o755);
}
