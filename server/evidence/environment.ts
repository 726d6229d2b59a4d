import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { code } from "@/lib/base/words";
import { findLoans } from "@/server/evidence/scratch/loans";
import { lendingCheckouts } from "@/server/evidence/scratch/scratch";
import { findStaleOutput } from "@/server/evidence/scratch/stale-output";
import type { Repository } from "@/server/git/repository";
import { git, splitLines } from "@/server/git/run";
import { throughSubmodules } from "@/server/git/status";
import type { TreeStore } from "@/server/git/tree-store";
import { hashFiles } from "@/server/git/working-files";
import { ifPresent, readText } from "@/server/system/files";
import { upwardFrom } from "@/server/system/paths";

/** How shells, make, env and Python say that there is no such program. */
const NO_PROGRAM =
  /([\w./+-]+)['’]?: (?:command )?not found$|^(?:make(?:\[\d+\])?|\S*env): ['‘]?([\w./+-]+)['’]?: No such file|python[\d.]*: No module named (\w+)$/gm;
const NO_PACKAGE = /not found|Cannot find (module|package)|MODULE_NOT_FOUND|ENOENT|node_modules/;
const ONLY_INSTALLS =
  /^(npm (ci|i|install)|(pnpm|bun|poetry|bundle|composer) install|yarn( install)?|uv sync)( -[\w=-]+)*$/;
const LISTS_PACKAGES =
  /(^|\/)(package\.json|pyproject\.toml|Gemfile|composer\.json|package-lock\.json|pnpm-[\w-]+\.yaml|[^/]+\.lockb?)$/;

/** Why a command that failed never got to the work, with the remedy. Null if nothing says so. */
export function missingEnvironment(line: string, folder: string, output: string): string | null {
  const said = stripVTControlCharacters(output);
  const textOf = (file: string): string => ifPresent(() => readText(path.join(folder, file))) ?? "";
  const manifest = textOf("package.json");
  if (/"(devD|d)ependencies"\s*:\s*\{\s*"|"workspaces"/.test(manifest) && !hasPackages(folder) && NO_PACKAGE.test(said))
    return "could not run, as there is no `node_modules`. Install the packages, or give the settings a `setup` that does";

  // A program that only the work's own scripts name may be a slip of the author's.
  const named = new Set([line, manifest, textOf("Makefile")].join(" ").split(/[^\w./+-]+/));
  const program = [...said.matchAll(NO_PROGRAM)]
    .map((match) => match[1] ?? match[2] ?? match[3] ?? "")
    .find((name) => named.has(name) && (!name.includes("/") || /^\/|(node_modules|venv|vendor)\//.test(name)));
  return program ? `could not run, as ${code(program)} is not installed. Install it, or put it on the PATH` : null;
}

function hasPackages(folder: string): boolean {
  for (const place of upwardFrom(folder)) {
    const names = ifPresent(() => fs.readdirSync(path.join(place, "node_modules"))) ?? [];
    if (names.some((name) => !name.startsWith(".")) || fs.existsSync(path.join(place, ".pnp.cjs"))) return true;
    if (fs.existsSync(path.join(place, ".git"))) break;
  }
  return false;
}

/** Whether a run in a worktree would lack something that a scratch checkout has: files, submodules or packages. */
export async function isIncomplete(worktree: string, repository: Repository): Promise<boolean> {
  const status = await repository.status(worktree);
  if (throughSubmodules(status, "absent").length > 0) return true;
  const sources = lendingCheckouts(worktree);
  const [own, main] = sources;
  if (!main) return false;
  if (throughSubmodules(status, "unfilled").some((file) => fs.existsSync(path.join(main.top, file, ".git"))))
    return true;
  return (await findLoans(sources, repository.prefix)).some(({ lender }) => lender !== own.top);
}

/** Whether a worktree holds build output that is older than its source. */
export async function hasStaleOutput(worktree: string, { prefix }: Repository): Promise<boolean> {
  const [own] = lendingCheckouts(worktree);
  const loans = (await findLoans([own], prefix)).filter(({ isDependency }) => !isDependency);
  if (loans.length === 0) return false;
  const listing = await git(own.top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  return findStaleOutput(loans, own.top, splitLines(listing, "\0")).length > 0;
}

/** Whether `setup` would only install what can be borrowed: the packages that the lender lists, unchanged. */
export async function canSkipSetup(setup: string, worktree: string, tree: string, store: TreeStore): Promise<boolean> {
  if (!setup.split("&&").every((step) => ONLY_INSTALLS.test(step.trim()))) return false;
  const loans = (await findLoans(lendingCheckouts(worktree), "")).filter(({ isDependency }) => isDependency);
  const lists = [...(await store.entries(tree))].filter(([file]) => LISTS_PACKAGES.test(file));
  const files = lists.map(([file]) => file);
  for (const lender of new Set(loans.map((loan) => loan.lender))) {
    const hashes = await hashFiles(lender, files, true);
    if (lists.some(([file, { hash }]) => hashes.get(file) !== hash)) return false;
  }
  return loans.length > 0;
}
