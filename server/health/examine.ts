import type { Connection } from "@/lib/tools/connection";
import type { Audit } from "@/lib/views/health/audit";
import { clockFindings } from "@/lib/views/health/clock";
import type { HealthFinding } from "@/lib/views/health/finding";
import { hookFindings } from "@/lib/views/health/hooks";
import type { Project } from "@/server/store/project";
import { interruptedMoveFindings } from "./interrupted-moves";
import { lostHookFindings } from "./lost-hooks";
import { mirrorFindings } from "./rule-mirrors";
import { syncCopyFindings } from "./sync-copies";

type HealthCheck = (project: Project, connections: Connection[], worktree: string) => HealthFinding[];

const EXAMINERS: readonly HealthCheck[] = [
  ({ workspace }) => lostHookFindings(workspace.ledger),
  interruptedMoveFindings,
  syncCopyFindings,
  ({ workspace }, _connections, worktree) => mirrorFindings(worktree, workspace.settings),
  (_project, connections) => connections.flatMap(hookFindings),
  ({ workspace }) => clockFindings(workspace.ledger.latestAt, new Date()),
];

export function examine(project: Project, audit: Audit, connections: Connection[], worktree: string): HealthFinding[] {
  const { envelopes } = project.workspace;
  const others = EXAMINERS.flatMap((examiner) => examiner(project, connections, worktree));
  const findings = [...audit.problems(project.workspace), ...audit.drift(), ...others];
  const copies = new Set(findings.filter(({ code }) => code === "sync_copy").map(({ path }) => path));

  // A copy repeats its original's id and faults. It is one finding, not three.
  const isEcho = ({ code, path }: HealthFinding): boolean => {
    if (copies.has(path)) return code !== "sync_copy";
    const file = code === "repeated_id" ? envelopes.at(path) : undefined;
    return !!file && envelopes.withId(file.type, file.id).every((other) => other === file || copies.has(other.path));
  };
  const withTask = (finding: HealthFinding): HealthFinding => {
    const file = envelopes.at(finding.path);
    return file?.type === "TASK" ? { ...finding, task: { id: file.id, name: file.name } } : finding;
  };
  const isRepairable = ({ code, path }: HealthFinding): boolean =>
    code === "unfinished_write" ||
    code === "lost" ||
    (code === "judgment_deleted" && !!project.backup?.lost.includes(path));
  return findings
    .filter((finding) => !isEcho(finding))
    .map((finding) => (isRepairable(finding) ? { repairable: true, ...finding } : withTask(finding)));
}
