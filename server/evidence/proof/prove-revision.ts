import path from "node:path";
import { ADMIN } from "@/lib/base/actor";
import { code, errorMessage, shellWord, shortHash } from "@/lib/base/words";
import type { Change, RecordedRun } from "@/lib/evidence/change/change";
import { contractSchema } from "@/lib/evidence/change/contract";
import { evaluate } from "@/lib/evidence/evaluate";
import { type Evidence, toEvidence } from "@/lib/evidence/evidence";
import { countTests } from "@/lib/evidence/proof/test-run";
import { buildRow, doubt } from "@/lib/evidence/rows/row";
import { defaultChecks, type Settings, SETTINGS_FILE, settingsSchema } from "@/lib/settings/settings";
import { detectChecksInTree } from "@/server/evidence/detect/detect";
import { findScriptChangesBetween } from "@/server/evidence/script-changes";
import { checkoutAround } from "@/server/git/checkout";
import { resolveCommit } from "@/server/git/run";
import { TreeStore } from "@/server/git/tree-store";
import { parseSettings } from "@/server/store/settings-file";
import { findBases } from "./find-base";
import { type ProofJob, Prover } from "./prover";

export interface ProveRequest extends Pick<ProofJob, "worktree" | "signal" | "onProgress" | "deep"> {
  /** Without it, the working files. */
  revision?: string;
  base?: string;
  /** For a base that has no checks of its own. */
  fallback: Settings;
}

/** The evidence for a branch, a commit or the working files. What stands in the way makes it unknown. */
export async function proveRevision(request: ProveRequest): Promise<Evidence> {
  const name = request.revision ?? "the working files";
  let job: ProofJob & { baseCommit: string };
  try {
    job = await planProof(request);
  } catch (error) {
    return unproved(name, errorMessage(error));
  }
  const again = [
    "holdpoint prove",
    ...(request.revision ? [shellWord(request.revision)] : []),
    "--base",
    shortHash(job.baseCommit),
  ];
  const { rows, notices, findings } = evaluate(await runChange(job, again.join(" ")));
  if (request.signal?.aborted) return unproved(name, "It was interrupted");
  // No agent was watched, so no command can lack a result.
  return toEvidence(
    name,
    rows.filter(({ fact }) => fact !== "commands"),
    notices,
    { findings },
  );
}

function unproved(name: string, why: string): Evidence {
  const head = { fact: "change", expected: "A change, its base and a check", source: "git", reproduce: "git status" };
  return toEvidence(name, [buildRow(head, [doubt(why)])], []);
}

async function planProof(request: ProveRequest): Promise<ProofJob & { baseCommit: string }> {
  const { worktree, revision } = request;
  if (!checkoutAround(worktree)) throw new Error("This folder is not in a git repository");
  const head = await resolveCommit(worktree, revision ?? "HEAD");
  if (!head)
    throw new Error(
      revision ? `Git knows no commit ${code(revision)}` : "The repository has no commit yet, so there is no base",
    );
  const store = new TreeStore(worktree);
  const delivered = revision ? await store.tree(head) : await store.snapshot(worktree);
  const bases = await findBases(worktree, head, request.base);
  for (const { commit } of bases) {
    if ((await store.diff(commit, delivered)).length === 0) continue;
    const base = await store.tree(commit);
    const settings = await settingsAt(base, store, request.fallback);
    const names = defaultChecks(settings);
    const checks = Object.entries(settings.checks).filter(([check]) => names.includes(check));
    if (checks.length > 0) return { ...request, store, base, baseCommit: commit, delivered, settings, checks };
    throw new Error(
      `No check was found at the base, ${code(shortHash(commit))}. Name one in ${SETTINGS_FILE} there, as in \`checks: { tests: make test }\``,
    );
  }
  throw new Error(
    `Nothing differs from ${code(bases[0].name)}. To prove what is already there, name an earlier base, as in \`--base HEAD~\``,
  );
}

/** The change has no say in how it is checked. */
async function settingsAt(base: string, store: TreeStore, fallback: Settings): Promise<Settings> {
  const text = await store.text(base, path.posix.join(store.prefix, SETTINGS_FILE));
  const written = text === null ? settingsSchema.parse({}) : parseSettings(text);
  if (Object.keys(written.checks).length > 0) return written;
  // What is installed is borrowed, so nothing is installed unasked.
  const { checks } = settingsSchema.parse({ checks: (await detectChecksInTree(store, base)).checks });
  return Object.keys(checks).length > 0 ? { ...written, checks } : fallback;
}

async function runChange(job: ProofJob, command: string): Promise<Change> {
  const { checks, settings, delivered, worktree } = job;
  const prover = await Prover.open(job);
  const contents = [delivered];
  const runs: RecordedRun[] = [];
  for (const [name, check] of checks) {
    const run = await prover.deliveryRun(name, check);
    const { exit, result, why, durationMs, tests } = run;
    const ran = { exit, result, why, durationMs, tests: tests && countTests(tests), contents, commit: null };
    runs.push({
      run: name,
      name,
      command: check.run,
      cwd: check.cwd,
      at: "",
      by: { agent: ADMIN, seat: ADMIN },
      ...ran,
    });
  }
  const scriptChanges = await findScriptChangesBetween(checks, job.store, [job.base, delivered]);
  const proof = settings.proof === "off" ? null : await prover.prove();
  return {
    terms: contractSchema.parse({ checks: checks.map(([name]) => name) }),
    settings,
    since: "",
    needsCommit: false,
    work: {
      kind: "read",
      worktree,
      git: null,
      files: [],
      edits: [],
      strayEdits: [],
      hiddenEdits: [],
      contents,
      scriptChanges,
    },
    claim: { tests: null, proves: {} },
    authors: new Map(),
    events: [],
    settledUntil: "",
    runs,
    proofs: proof ? [{ ...proof, contents }] : [],
    mayBeAFix: false,
    needsProof: true,
    allowed: new Set(),
    verification: { seats: [], isDue: false },
    reproduce: {
      check: (name) => settings.checks[name]?.run ?? command,
      proof: command,
      verification: command,
      activity: command,
    },
  };
}
