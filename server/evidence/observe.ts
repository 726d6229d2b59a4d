import path from "node:path";
import type { ShellEvent } from "@/lib/activity/event";
import { type Content, contentDigest } from "@/lib/evidence/checks/content";
import { matchEvent } from "@/lib/evidence/checks/matching";
import { checkoutAround } from "@/server/git/checkout";
import { workingContent } from "@/server/git/content";
import { throughSubmodules } from "@/server/git/status";
import { Project } from "@/server/store/project";
import { findAuthoredIgnored, mentionedInWork } from "./authored";
import { missingEnvironment } from "./environment";
import { Observer } from "./observer";
import { saveProbes } from "./probes";
import { readJunit } from "./runners/junit";

/** A file's time comes from a coarser clock than an event's. */
const CLOCK_SLACK_MS = 10;

/** For a command seen through a hook that is one of the checks: the content that it ran on, and its test counts. */
export async function observeCheck(event: ShellEvent, root: string): Promise<Partial<ShellEvent>> {
  const project = new Project(root);
  await project.skim(() => {});
  const { settings, activity, ledger } = project.workspace;
  saveProbes(root, settings);
  const check = Object.values(settings.checks).find((candidate) => matchEvent(event, candidate));
  if (!check) return {};

  const worktree = event.worktree ?? root;
  const content = contentDigest(await contentOnDisk(worktree, ledger.resolveAgent(event.agent), project));
  if (event.exit.kind === "running") return { contentBefore: content };

  // With no known start, new XML cannot be told from old.
  const start = activity.by(ledger.resolveAgent(event.agent)).find(({ id }) => id === event.id);
  const started = start ? Date.parse(start.at) : Date.now() - (event.durationMs ?? -Infinity);
  const isNew = (_file: string, { mtimeMs }: { mtimeMs: number }): boolean => mtimeMs >= started - CLOCK_SLACK_MS;
  const tests = check.junit ? readJunit(path.join(worktree, check.cwd), check.junit, isNew) : null;
  const hasFailed = event.exit.kind === "failed" || (event.exit.kind === "code" && event.exit.code !== 0);
  const lacks =
    hasFailed && !tests?.passed
      ? missingEnvironment(check.run, path.join(worktree, check.cwd), event.output ?? "")
      : null;
  return { contentAfter: content, tests: tests ?? undefined, lacks: lacks ?? undefined };
}

/** What a command in a worktree really reads. A sparse checkout has less than a commit, and ignored work adds to it. */
async function contentOnDisk(worktree: string, agent: string, project: Project): Promise<Content> {
  const { settings, activity, ledger } = project.workspace;
  const { repository } = new Observer(project.root);
  const content = new Map(await workingContent(worktree, repository, settings));
  if (!repository) return content;
  for (const file of repository.inProject(throughSubmodules(await repository.status(worktree), "absent")))
    content.set(file, "absent");

  const [claim] = ledger.latestBy(agent, "task_claimed");
  if (!claim) return content;
  const seen = activity.by(agent).flatMap((event) => (event.kind === "edit" && event.at >= claim.at ? event.path : []));
  const authored = await findAuthoredIgnored(worktree, { since: claim.at, seen });
  for (const file of await mentionedInWork(checkoutAround(worktree)?.top ?? worktree, authored))
    content.set(file, "ignored");
  return content;
}
