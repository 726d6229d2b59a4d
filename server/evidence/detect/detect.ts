import path from "node:path";
import type { TreeStore } from "@/server/git/tree-store";
import { type Choice, chooseChecks } from "./choose";
import { installedIn, type IsInstalled } from "./installed";
import { filesInFolder, filesInTree, type ProjectFiles } from "./project-files";
import { packageManager, toolchainsIn } from "./toolchains";

export interface DetectedChecks {
  checks: Record<string, { run: string }>;
  setup: string | undefined;
  /** Linters and type checkers that the project uses, and whose program is not here. */
  uninstalled: { name: string; run: string; program: string }[];
}

/** The checks that a project's scripts, Makefile and CI workflows run, or else those that its toolchain suggests. */
export function detectChecks(root: string, isInstalled = installedIn(root)): DetectedChecks {
  return detect(filesInFolder(root), isInstalled);
}

/** The same for a git tree, with the programs that the working folder has. */
export async function detectChecksInTree(store: TreeStore, tree: string): Promise<DetectedChecks> {
  const roots = [store.checkout.top, store.checkout.mainTop].map((top) => path.join(top, store.prefix));
  return detect(await filesInTree(store, tree), installedIn(...roots));
}

function detect(files: ProjectFiles, isInstalled: IsInstalled): DetectedChecks {
  const choices = chooseChecks(files, isInstalled);
  // Python's checks do without a manager that is absent, and so must their set-up.
  const setups = toolchainsIn(files).flatMap(({ family, setup }) =>
    setup && (family !== "python" || isInstalled(setup.split(" ")[0] ?? "")) ? setup : [],
  );
  const detected: DetectedChecks = { checks: {}, setup: setups.join(" && ") || undefined, uninstalled: [] };
  // Tests stay even so: without them, work would be complete with nothing run.
  const isKept = ({ kind, missing }: Choice): boolean => kind === "tests" || !missing;
  const kept = choices.filter(isKept);
  for (const choice of choices) {
    const { kind, run, missing } = choice;
    if (isKept(choice)) detected.checks[nameFor(choice, kept, packageManager(files).name)] = { run };
    else detected.uninstalled.push({ name: kind, run, program: missing ?? "" });
  }
  return detected;
}

/** A name that several toolchains want is prefixed, as in `go-tests`. One that a toolchain wants twice is numbered. */
function nameFor(choice: Choice, all: Choice[], manager: string): string {
  const { kind, family } = choice;
  const rivals = all.filter((other) => other.kind === kind);
  const own = rivals.filter((other) => other.family === family);
  const prefix = own.length < rivals.length ? `${family === "node" ? manager : family}-` : "";
  return `${prefix}${kind}${own[0] === choice ? "" : `-${own.indexOf(choice) + 1}`}`;
}
