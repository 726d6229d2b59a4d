import { shellWord } from "@/lib/base/words";
import type { Check } from "@/lib/settings/settings";
import { SHELLS } from "@/lib/shell/interpreters";
import { chainIn, commandsIn, commandProgram } from "@/lib/shell/line";
import { resolved } from "@/lib/shell/paths";

/** `same`: the line's status is the check's own. `obscured`: the check ran, but the line's status says nothing of it. */
type Match = "same" | "obscured" | null;

interface SeenLine {
  command: string;
  cwd?: string;
  worktree?: string;
}

/** Whether a shell line, run in `cwd`, is a run of a check. Both folders are absolute. */
function matchCheck(line: string, cwd: string, check: Check): Match {
  const folder = check.cwd;
  if (line.trim() === check.run) return cwd === folder ? "same" : null;

  const wanted = parsePlainCommand(check.run);
  const plain = parsePlainCommand(line);
  if (plain) {
    const here = plain.folders.reduce(resolved, cwd);
    const [, flags = "", script] = plain.words;
    if (SHELLS.has(commandProgram(plain.words)) && /^-\w*c$/.test(flags) && script)
      return matchCheck(script, here, check);
    const isSame =
      wanted && here === wanted.folders.reduce(resolved, folder) && spelled(plain.words) === spelled(wanted.words);
    if (isSame) return "same";
  }

  const parts = commandsIn(check.run).map(({ words }) => spelled(words));
  let here = cwd;
  const found = new Set<string>();
  for (const { words } of commandsIn(line)) {
    if (here === folder) found.add(spelled(words));
    if (words[0] === "cd") here = resolved(here, words[1] ?? "/");
  }
  return parts.length > 0 && parts.every((part) => found.has(part)) ? "obscured" : null;
}

/** One foreground command, perhaps after `cd … &&`. */
function parsePlainCommand(line: string): { folders: string[]; words: string[] } | null {
  const moves = chainIn(line);
  const words = moves.pop();
  if (!words || moves.some(([program]) => program !== "cd")) return null;
  return { folders: moves.map(([, folder = "/"]) => folder), words };
}

/** Where `run` may not be left out, since the package manager has a command of that name: `npm ci` runs no script. */
const NEEDS_RUN = new Map([
  ["npm", /^(?!(test|start|stop|restart)$)/],
  [
    "pnpm",
    /^(add|audit|ci|deploy|doctor|fetch|install|licenses|list|outdated|pack|prune|publish|rebuild|setup|update)$/,
  ],
  ["yarn", /^(add|audit|check|constraints|info|install|licenses|list|outdated|pack|publish|rebuild|upgrade|version)$/],
]);

/** `npm run test` and `npm test` are one command. */
function spelled(words: readonly string[]): string {
  const [program = "", verb, script = "", ...args] = words;
  const isShortened = verb === "run" && NEEDS_RUN.get(program)?.test(script) === false;
  return (isShortened ? [program, script, ...args] : words).join("\0");
}

/** The same for an event, whose `cd` may name the worktree by its full path. */
export function matchEvent(event: SeenLine, check: Check): Match {
  const root = event.worktree ?? "/";
  return matchCheck(event.command, resolved(root, event.cwd ?? "."), { ...check, cwd: resolved(root, check.cwd) });
}

/**
 * Whether the line can exit 0 only if the check did, as `npm run lint && npm test && git commit` can. Only `cd` and
 * other checks may come first, since anything else could change what the check sees.
 */
export function successImplies(event: SeenLine, check: Check, all: readonly Check[]): boolean {
  let cwd = resolved(event.worktree ?? "/", event.cwd ?? ".");
  for (const words of chainIn(event.command)) {
    const step = { ...event, cwd, command: words.map(shellWord).join(" ") };
    if (matchEvent(step, check) === "same") return true;
    if (words[0] === "cd") cwd = resolved(cwd, words[1] ?? "/");
    else if (!all.some((other) => matchEvent(step, other) === "same")) return false;
  }
  return false;
}
