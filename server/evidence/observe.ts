import path from "node:path";
import type { ShellEvent } from "@/lib/activity/event";
import { contentDigest } from "@/lib/evidence/checks/content";
import { matchEvent } from "@/lib/evidence/checks/matching";
import { workingContent } from "@/server/git/content";
import { Project } from "@/server/store/project";
import { readJunit } from "./junit";
import { Observer } from "./observer";
import { saveProbes } from "./probes";

/** A file's time comes from a coarser clock than an event's. */
const CLOCK_SLACK_MS = 10;

/** For a command seen through a hook that is one of the checks: the content that it ran on, and its test counts. */
export async function observeCheck(event: ShellEvent, root: string): Promise<Partial<ShellEvent>> {
  const project = new Project(root);
  await project.read();
  const { settings, activity, ledger } = project.workspace;
  saveProbes(root, settings);
  const check = Object.values(settings.checks).find((candidate) => matchEvent(event, candidate));
  if (!check) return {};

  const worktree = event.worktree ?? root;
  const content = contentDigest(await workingContent(worktree, new Observer(root).repository, settings));
  if (event.exit.kind === "running") return { contentBefore: content };

  // With no known start, new XML cannot be told from old.
  const start = activity.by(ledger.resolveAgent(event.agent)).find(({ id }) => id === event.id);
  const started = start ? Date.parse(start.at) : Date.now() - (event.durationMs ?? -Infinity);
  const isNew = (_file: string, { mtimeMs }: { mtimeMs: number }): boolean => mtimeMs >= started - CLOCK_SLACK_MS;
  const tests = check.junit ? readJunit(path.join(worktree, check.cwd), check.junit, isNew) : null;
  return { contentAfter: content, tests: tests ?? undefined };
}
