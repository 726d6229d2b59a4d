import type { Assignment, Reading, Write } from "@/lib/activity/action";
import type { Breach } from "@/lib/activity/guard-decision";
import { code, listed } from "@/lib/base/words";
import type { Settings } from "@/lib/settings/settings";
import { coversFile, pathsOverlap } from "@/lib/sharing/leases/overlap";
import { ENTRY_FILES } from "@/lib/tools/tools";

const WORKSPACE = "{fcop,docs/agents}";
const TASK_FILES = [`${WORKSPACE}/_lifecycle/*/TASK-*.md`, `${WORKSPACE}/tasks/TASK-*.md`];
const STARTED_TASK_FILES = `${WORKSPACE}/_lifecycle/{active,review,done,archive}/TASK-*.md`;

export function isInProject(path: string): boolean {
  return !/^([/\\~]|[A-Za-z]:)/.test(path);
}

/** Unless the settings say, it is on for a user who enforces the guard and hands out seats one by one. */
export function isQuarantineOn({ quarantine, guard, auto_seat }: Settings, seatsHeld: number): boolean {
  return quarantine ?? (guard === "enforce" && !auto_seat && seatsHeld > 0);
}

export function unboundBreaches({ writes, discards }: Reading, { agent, seat }: Assignment): Breach[] {
  const paths = [...writes.map(({ path }) => path), ...discards];
  const outside = [...new Set(paths)].filter((path) => isInProject(path) && !/^_inbox(\/|$)/.test(path));
  if (seat || outside.length === 0) return [];
  const reason =
    `You hold no seat, so you may write only in \`_inbox/\`, and not ${listed(outside.map(code))}. ` +
    "Put your work in `_inbox/YYYY-MM-DD-<tool>-<topic>.md`, with the front matter source_tool, date, topic and " +
    `intended_destination, or ask ADMIN to run ${code(`holdpoint seat assign SEAT ${agent}`)}.`;
  return [{ kind: "unbound", reason }];
}

export function protectedBreaches({ writes }: Reading, assignment: Assignment, settings: Settings): Breach[] {
  return fencesAround(assignment, settings).flatMap(({ patterns, advice }) => {
    const paths = pathsReaching(writes, patterns);
    return paths ? [{ kind: "protected", reason: `You must not change ${paths}: ${advice}` }] : [];
  });
}

function fencesAround(
  { task }: Assignment,
  { rules, protected: more = [] }: Settings,
): { patterns: string[]; advice: string }[] {
  return [
    {
      patterns: task?.untouched ?? [],
      advice: `the contract of ${task?.id} leaves ${listed(task?.untouched.map(code) ?? [])} untouched. If the task cannot be done without that, report it as blocked and say why.`,
    },
    { patterns: more, advice: "ADMIN has protected it. Tell ADMIN what change you need." },
    { patterns: ["holdpoint.yaml"], advice: "the settings are ADMIN's. Tell ADMIN what change you need." },
    { patterns: [".holdpoint"], advice: "it holds Holdpoint's records. Use `holdpoint` commands." },
    {
      patterns: [`${WORKSPACE}/reviews/*.md`],
      advice: "only ADMIN and the PM write judgments, with `holdpoint` commands. Answer one in your next report.",
    },
    {
      patterns: (rules?.mirrors ?? ENTRY_FILES).filter((mirror) => mirror !== rules?.source),
      advice: rules
        ? `it mirrors ${code(rules.source)}. Change that file, and have \`holdpoint rules sync\` copy it.`
        : "it holds the rules that every agent reads. Tell ADMIN what change you need.",
    },
  ];
}

export function taskFileBreaches({ writes }: Reading): Breach[] {
  const created = writes.filter(({ how }) => how === "create");
  const paths = pathsReaching(writes.filter(removes), TASK_FILES) ?? pathsReaching(created, [STARTED_TASK_FILES]);
  if (!paths) return [];
  const reason = `Task files are not moved or removed by hand (${paths}). Use \`holdpoint task claim\` and \`holdpoint report\`. A judge moves a task on from there.`;
  return [{ kind: "task_file", reason }];
}

/** An edit tool fails where the text is not as its agent last saw it. A shell writes regardless. */
export function shellRewriteBreaches({ writes }: Reading, { shared_documents: shared = [] }: Settings): Breach[] {
  const rewrites = writes.filter(({ how }) => how === "replace" || how === "edit");
  const paths = pathsReaching(rewrites, shared);
  if (!paths) return [];
  const reason = `Other agents edit ${paths} too, and a rewrite from the shell can drop their changes unseen. Read it and use your edit tool, or append with \`>>\`.`;
  return [{ kind: "shell_rewrite", reason }];
}

/** The written paths that fall under any of the patterns, as words. */
function pathsReaching(writes: readonly Write[], patterns: readonly string[]): string | null {
  const paths = writes
    .filter((write) => isInProject(write.path) && patterns.some((pattern) => reaches(write, pattern)))
    .map(({ path }) => code(path));
  return paths.length > 0 ? listed([...new Set(paths)]) : null;
}

function reaches(write: Write, pattern: string): boolean {
  // A shell's star passes over hidden names.
  if (write.path.startsWith("*") && pattern.startsWith(".")) return false;
  // A folder takes along what it holds. A pattern for every folder says nothing about what this one holds.
  // Nor does a search for a name that the pattern lacks.
  const sought = /^\*\*\/([^*?/]+)$/.exec(write.path)?.[1];
  if (sought && !pattern.includes(sought)) return coversFile(pattern, write.path);
  const mayHoldIt = removes(write) && (write.path === "." || !pattern.startsWith("*"));
  return mayHoldIt ? pathsOverlap(pattern, write.path) : coversFile(pattern, write.path);
}

function removes({ how }: Write): boolean {
  return how === "delete" || how === "move";
}
