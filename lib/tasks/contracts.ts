import { Refusal } from "@/lib/base/refusal";
import { didYouMean } from "@/lib/base/suggest";
import { type Contract, contractSchema } from "@/lib/evidence/change/contract";
import { checkIsSeat } from "@/lib/fcop/manifest";
import { checkNamed, defaultChecks, SETTINGS_FILE } from "@/lib/settings/settings";
import type { TaskFacts } from "./task-facts";
import type { Workspace } from "./workspace";

/** How a sender departs from the project's default contract. */
export interface ContractChoices {
  file: string[];
  untouched: string[];
  check: string[];
  criterion: string[];
  verifyBy?: string;
  noCommit: boolean;
  noChecks: boolean;
}

interface Amendment extends Partial<ContractChoices> {
  requireCommit: boolean;
  clear: ("files" | "untouched" | "after" | "verifier" | "criteria")[];
  fromFile: boolean;
}

/** The contract of a new task: the project's default, as its sender changed it. */
export function newContract(input: ContractChoices, hasGit: boolean, workspace: Workspace): Contract {
  const defaults = workspace.settings.contract;
  const commit = defaults.commit && !input.noCommit && hasGit;
  const named = input.check.length > 0 ? input.check : defaultChecks(workspace.settings);
  const checks = input.noChecks ? [] : [...new Set(named)];
  const contract = {
    commit,
    files: input.file,
    untouched: [...new Set([...defaults.untouched, ...input.untouched])],
    checks,
    verify_by: input.verifyBy ?? (commit && checks.length > 0 ? defaults.verify_by : undefined),
    criteria: input.criterion.length > 0 ? input.criterion : undefined,
  };
  return workable(contract, workspace);
}

export function amendedContract(input: Amendment, taskFacts: TaskFacts, workspace: Workspace): Contract {
  const old = (input.fromFile ? taskFacts.task.contract : taskFacts.contract) ?? contractSchema.parse({});
  const { clear } = input;
  const contract = {
    commit: input.requireCommit || (old.commit && !input.noCommit),
    files: input.file ?? (clear.includes("files") ? [] : old.files),
    untouched: input.untouched ?? (clear.includes("untouched") ? [] : old.untouched),
    checks: input.check ?? (input.noChecks ? [] : old.checks),
    verify_by: input.verifyBy ?? (clear.includes("verifier") ? undefined : old.verify_by),
    criteria: input.criterion ?? (clear.includes("criteria") ? undefined : old.criteria),
  };
  return workable(contract, workspace);
}

/** Refuses a contract that nobody could meet. */
function workable(contract: Contract, { settings, team }: Workspace): Contract {
  const unknown = contract.checks.find((name) => !checkNamed(name, settings));
  if (unknown) {
    const known = Object.keys(settings.checks).join(", ") || "none";
    throw new Refusal(
      "not_found",
      `There is no check "${unknown}" (there are: ${known}).${didYouMean(unknown, Object.keys(settings.checks))} Add it to ${SETTINGS_FILE}, and have ADMIN run \`holdpoint config accept\`.`,
    );
  }
  if (!contract.verify_by) return contract;
  checkIsSeat(contract.verify_by, team);
  if (contract.checks.length === 0 || !contract.commit) {
    throw new Refusal(
      "usage",
      "A verifier runs checks on a commit, so the contract needs a commit and at least one check.",
    );
  }
  return contract;
}
