import { errorMessage } from "@/lib/base/words";
import type { HealthFinding } from "@/lib/views/health/finding";
import { checkoutAround } from "@/server/git/checkout";
import { git } from "@/server/git/run";

/** Where git refuses the repository, all evidence is unknown. */
export async function gitFaultFindings(root: string): Promise<HealthFinding[]> {
  if (!checkoutAround(root)) return [];
  try {
    await git(root, ["rev-parse", "--git-dir"]);
    return [];
  } catch (error) {
    const remedy = "Evidence is unknown until `git status` works here.";
    return [{ code: "unreadable", path: ".git", cause: errorMessage(error), remedy }];
  }
}
