import colors from "picocolors";
import type { CheckRun } from "@/lib/evidence/checks/run";

export const RESULTS: Record<CheckRun["result"], string> = {
  passed: colors.green("✓"),
  failed: colors.red("✗"),
  unknown: colors.yellow("?"),
};
