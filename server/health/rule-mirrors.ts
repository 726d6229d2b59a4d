import { code } from "@/lib/base/words";
import type { Settings } from "@/lib/settings/settings";
import type { HealthFinding } from "@/lib/views/health/finding";
import { hasDrifted, planMirrors } from "@/server/sharing/rules/mirrors";

const SYNC = "holdpoint rules sync";

export function mirrorFindings(worktree: string, { rules }: Settings): HealthFinding[] {
  if (!rules) return [];
  const { mirrors, faults } = planMirrors(worktree, rules);
  const source = code(rules.source);
  const drifted = mirrors.filter(hasDrifted).map(({ path, state }) => ({
    path,
    cause: state === "missing" ? `This mirror of ${source} does not exist` : `It does not hold the rules in ${source}`,
    remedy: `Sync it. That replaces its rules block, so first move any edit made there into ${source}.`,
  }));
  const broken = faults.map((fault) => ({ ...fault, remedy: "Mend the file, then sync." }));
  return [...broken, ...drifted].map((finding) => ({ ...finding, code: "rules_drift", command: SYNC }));
}
