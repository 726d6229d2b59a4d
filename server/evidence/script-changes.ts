import path from "node:path";
import * as z from "zod";
import { hashValue } from "@/lib/base/digest";
import { code } from "@/lib/base/words";
import type { Commit, GitWork, ScriptChange } from "@/lib/evidence/change/work";
import { type Scripts, traceScripts } from "@/lib/evidence/checks/scripts";
import { type Check, type NamedCheck, namedChecks } from "@/lib/settings/settings";
import { claimBaseline } from "@/lib/tasks/edit-ownership";
import { needsCommit } from "@/lib/tasks/task-change";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { Objects } from "@/server/git/objects";
import type { Repository } from "@/server/git/repository";
import type { TreeStore } from "@/server/git/tree-store";
import { leadsOut, readText } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });

/** A file at one time. The hash is null where it did not exist, and the text is empty where it was not kept. */
interface Version {
  hash: string | null;
  text(): Promise<string>;
}

type ReadVersions = (file: string) => Promise<[before: Version, after: Version]>;

/** Where a task changes what its checks run: a script file, or an entry in package.json. */
export async function findScriptChanges(
  git: GitWork,
  worktree: string,
  taskFacts: TaskFacts,
  repository: Repository,
): Promise<ScriptChange[]> {
  if (git.own.length === 0 && needsCommit(taskFacts)) return [];
  const checks = namedChecks(taskFacts.contract?.checks ?? [], taskFacts.settings);
  return compareScripts(checks, versionsIn(git, worktree, taskFacts, repository));
}

export function findScriptChangesBetween(
  checks: NamedCheck[],
  store: TreeStore,
  trees: [string, string],
): Promise<ScriptChange[]> {
  return compareScripts(checks, versionsBetween(store, trees));
}

export function findScriptChangesInCommit(
  checks: NamedCheck[],
  commit: Commit,
  objects: Objects,
): Promise<ScriptChange[]> {
  return compareScripts(checks, (file) =>
    Promise.all([
      committedVersion(file, commit.parents[0] ?? null, objects),
      committedVersion(file, commit.hash, objects),
    ]),
  );
}

async function committedVersion(file: string, revision: string | null, objects: Objects): Promise<Version> {
  const [commit] = await objects.commits(revision ? [revision] : []);
  const hash = commit ? await objects.blobAt(commit, file) : null;
  return { hash, text: async () => (hash ? objects.text(hash) : "") };
}

/** The script files that these checks start, in either tree. */
export async function listScriptFiles(
  checks: NamedCheck[],
  store: TreeStore,
  trees: [string, string],
): Promise<Set<string>> {
  const traced = await Promise.all(checks.map(([, check]) => traceBoth(check, versionsBetween(store, trees))));
  return new Set(traced.flatMap(({ files }) => files));
}

function versionsBetween(store: TreeStore, [base, delivered]: [string, string]): ReadVersions {
  const read = async (tree: string, file: string): Promise<Version> => {
    const text = await store.text(tree, path.posix.join(store.prefix, file));
    return { hash: text === null ? null : hashValue(text), text: async () => text ?? "" };
  };
  return (file) => Promise.all([read(base, file), read(delivered, file)]);
}

async function compareScripts(checks: NamedCheck[], readVersions: ReadVersions): Promise<ScriptChange[]> {
  const changes: ScriptChange[] = [];
  for (const [name, check] of checks) {
    for (const [what, now, file] of await changesTo(check, readVersions)) {
      changes.push({ check: name, what, file, fingerprint: hashValue([what, now]).slice(0, 16) });
    }
  }
  return changes;
}

/** A file as the task found it, and as the task delivers it: in its commits or, if it owes none, on disk. */
function versionsIn(
  { own, head }: GitWork,
  worktree: string,
  taskFacts: TaskFacts,
  repository: Repository,
): ReadVersions {
  const { objects } = repository;
  const committed = (file: string, revision: string | null): Promise<Version> =>
    committedVersion(file, revision, objects);
  const onDisk = async (file: string): Promise<Version> => {
    const hash = (await repository.hashes(worktree, [file])).get(file) ?? null;
    return { hash, text: async () => (hash && !leadsOut(worktree, file) ? readText(path.join(worktree, file)) : "") };
  };
  return async (file) => {
    const touching = own.filter(({ changes }) => changes.some((change) => change.path === file));
    const last = (touching[0] ?? own[0])?.hash ?? head;
    const after = await (needsCommit(taskFacts) ? committed(file, last) : onDisk(file));
    const base = touching.length > 0 ? touching.at(-1)?.parents[0] : last;
    if (base) return [await committed(file, base), after];
    // Before a repository's first commit, only the claim tells what the file was.
    const hash = claimBaseline(taskFacts)?.get(file) ?? null;
    return [hash === after.hash ? after : { hash, text: async () => "" }, after];
  };
}

async function traceBoth(
  { run, cwd }: Check,
  readVersions: ReadVersions,
): Promise<{ manifest: string; before: Scripts; after: Scripts; files: string[] }> {
  const scriptsIn = async (version: Version): Promise<Scripts> => {
    const manifest = manifestSchema.safeParse(parseJson(await version.text())).data;
    return traceScripts(run, new Map(Object.entries(manifest?.scripts ?? {})));
  };
  const manifest = path.posix.join(cwd, "package.json");
  const [was, is] = await readVersions(manifest);
  const [before, after] = [await scriptsIn(was), await scriptsIn(is)];
  const files = new Set([...before.files, ...after.files].map((name) => path.posix.join(cwd, name)));
  return { manifest, before, after, files: [...files] };
}

/** Each changed thing, with what it has become. A change that was taken back again is none. */
async function changesTo(
  check: Check,
  readVersions: ReadVersions,
): Promise<[what: string, now: unknown, file: string][]> {
  const { manifest, before, after, files } = await traceBoth(check, readVersions);
  const changes: [string, unknown, string][] = Object.keys({ ...before.entries, ...after.entries })
    .filter((name) => before.entries[name] !== after.entries[name])
    .map((name) => [`the script ${code(name)} in ${code(manifest)}`, after.entries[name], manifest]);
  for (const file of files) {
    const [old, current] = await readVersions(file);
    if (old.hash !== current.hash) changes.push([code(file), current.hash, file]);
  }
  return changes;
}
