import { hashValue } from "@/lib/base/digest";
import { currentProof } from "@/lib/evidence/change/change";
import type { Work } from "@/lib/evidence/change/work";
import { contentDigest } from "@/lib/evidence/checks/content";
import { countingRun } from "@/lib/evidence/checks/runs";
import { namedChecks } from "@/lib/settings/settings";
import type { Assessment } from "@/lib/tasks/assess";
import { claimBaseline } from "@/lib/tasks/edit-ownership";
import { claimedProofs, taskChange } from "@/lib/tasks/task-change";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import { Context } from "@/server/context/context";
import type { CheckResult } from "@/server/evidence/run-check";
import { findTaskBase } from "@/server/evidence/proof/task-trees";
import { storeFor } from "@/server/evidence/session-work";
import { workingContent } from "@/server/git/content";

/** The content that a task's checks run on. */
export interface Delivered {
  tree: string;
  isCommitted: boolean;
  /** The worktree whose environment they get. */
  worktree: string;
  contents: string[];
}

/** A commit, or else what the worktree holds now. Null where there is no git, or nothing to prove with. */
export async function pinDelivered(
  taskFacts: TaskFacts,
  work: Work,
  { commit, worktree }: { commit?: string; worktree: string },
  { observer, project }: Context,
): Promise<Delivered | null> {
  const { repository } = observer.again();
  if (!repository || work.kind !== "read" || taskFacts.settings.proof === "off") return null;
  const store = storeFor(taskFacts, project.root, worktree);
  if (commit) return { tree: await store.tree(commit), isCommitted: true, worktree, contents: work.contents };
  const content = contentDigest(await workingContent(worktree, repository, taskFacts.settings));
  const delivered = work.contents.includes(content) ? work.git?.delivered : null;
  // A session's base is known only with the snapshot at the end of its turn.
  if (!delivered && taskFacts.origin === "session") return null;
  const tree = delivered?.tree ?? (await store.snapshot(worktree));
  return { tree, isCommitted: Boolean(delivered), worktree, contents: [content] };
}

/** Makes the runs that compare old and new, and records what they show. `runs` are those just made on the delivery. */
export async function proveTask(
  taskFacts: TaskFacts,
  work: Work,
  delivered: Delivered,
  { runs = new Map(), deep = false }: { runs?: Map<string, CheckResult>; deep?: boolean },
  { session, actor, project }: Context,
): Promise<void> {
  if (work.kind !== "read") return;
  const { settings, contract, task } = taskFacts;
  const { worktree, tree, contents } = delivered;
  const { signal, onProgress } = session;
  const store = storeFor(taskFacts, project.root, worktree);
  const checks = namedChecks(contract?.checks ?? [], settings);
  const base = await findTaskBase(store, { ...work, worktree }, delivered, claimBaseline(taskFacts));
  const named = Object.values(claimedProofs(taskFacts)).flat();
  const { Prover } = await import("@/server/evidence/proof/prover");
  const prover = await Prover.open({
    store,
    worktree,
    base,
    delivered: tree,
    checks,
    settings,
    named,
    deep,
    signal,
    onProgress,
  });
  for (const [name, check] of checks) {
    const run = runs.get(name);
    if (run) await prover.adopt(name, check, run);
  }
  const proof = { ...(await prover.prove()), contents };
  const last = currentProof(taskChange(taskFacts, { ...work, contents }));
  const isKnown =
    last && Object.entries(proof).every(([key, value]) => hashValue(value) === hashValue(Reflect.get(last, key)));
  if (signal?.aborted || isKnown) return;
  await project.write(async () => new Context(session, actor).commit([{ type: "proof", task: task.name, ...proof }]));
}

/** Every check has a result on the delivered content, as when a hook saw them run, but the proof is not whole. */
export function lacksProof(taskFacts: TaskFacts, { work, checks }: Assessment): boolean {
  const results = checks.checks.map(({ runs }) => countingRun(runs)?.result);
  if (results.length === 0 || results.some((result) => result !== "passed" && result !== "failed")) return false;
  const proof = currentProof(taskChange(taskFacts, work));
  const named = Object.values(claimedProofs(taskFacts)).flat();
  const passed = results.filter((result) => result === "passed").length;
  return (
    !proof ||
    proof.gaps.length > 0 ||
    proof.passed.length < passed ||
    named.some((name) => !Object.hasOwn(proof.named, name))
  );
}

/** Makes the proof of a task's delivery, if it lacks one. */
export async function completeProof(name: string, context: Context): Promise<void> {
  const taskFacts = context.taskFacts(name);
  const assessment = await context.observer.again().assess(taskFacts, context.workspace);
  const { work } = assessment;
  if (taskFacts.original || work.kind !== "read" || !lacksProof(taskFacts, assessment)) return;
  const delivered = await pinDelivered(
    taskFacts,
    work,
    { commit: work.git?.delivered?.hash, worktree: work.worktree },
    context,
  );
  if (delivered) await proveTask(taskFacts, work, delivered, {}, context);
}
