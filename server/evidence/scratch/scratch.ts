import fs from "node:fs";
import path from "node:path";
import { errorMessage } from "@/lib/base/words";
import { type Checkout, checkoutAround } from "@/server/git/checkout";
import { resolveCommit } from "@/server/git/run";
import { TreeStore } from "@/server/git/tree-store";
import { hasCode } from "@/server/system/files";
import { relativePath } from "@/server/system/paths";
import { remove } from "@/server/system/remove";
import { userCache } from "@/server/system/user-cache";
import { borrow } from "./borrow";
import { checkOut } from "./clone";
import { findLoans, type Loan } from "./loans";
import { intoScratch, scratchVariables } from "./relocate";
import { type Slot, takeSlot } from "./slots";
import { findStaleOutput } from "./stale-output";

export type ScratchRequest = ({ commit: string } | { tree: string }) & {
  /** The project's folder in the worktree that lends its environment. */
  worktree: string;
  /** Holds the tree or commit, if the repository does not. */
  store?: TreeStore;
  /** Ignored files not to borrow, from the top of the repository. */
  omit?: readonly string[];
  /** Which loans to take. Without it, all. */
  borrows?: (loan: Loan) => boolean;
  /** Borrow build output even if it was made from other source. */
  takesStale?: boolean;
};

export interface Scratch {
  top: string;
  /** The project's folder. */
  folder: string;
  /** Its HEAD. A tree gets a commit on top of the worktree's HEAD. */
  commit: string;
  /** Variables that every command run here needs. */
  env: Record<string, string>;
  /** What the checkout lacks, each with its remedy. A run that fails here may have failed for that. */
  gaps: string[];
  /** Build output that was left out, since it was made from other source. */
  stale: string[];
}

/** The checkout could not be made, which is no fault of the work. The message gives the cause and the remedy. */
export class ScratchError extends Error {}

/** Does some work in a checkout of any tree, outside the project, with copies of what the worktree ignores. */
export async function inScratch<Result>(
  request: ScratchRequest,
  work: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  let slot: Slot | undefined;
  try {
    let scratch: Scratch;
    try {
      const sources = lendingCheckouts(request.worktree);
      const store = request.store ?? new TreeStore(request.worktree);
      const commit = await commitFor(request, sources[0], store);
      slot = takeSlot(sources[0].commonDir);
      const { folder } = slot;
      const fill = (): Promise<Scratch> => fillSlot(folder, { ...request, commit, store }, sources);
      scratch = await fill().catch(() => {
        // The last run may have left it in any state.
        remove(folder);
        return fill();
      });
    } catch (cause) {
      throw new ScratchError(`No scratch checkout could be made: ${errorMessage(cause)}. ${remedy(cause)}`, { cause });
    }
    return await work(scratch);
  } finally {
    slot?.release();
  }
}

/** A worktree, and the main checkout if that is another. */
export function lendingCheckouts(worktree: string): [Checkout, ...Checkout[]] {
  const own = checkoutAround(worktree);
  if (!own) throw new Error(`${worktree} is not in a git repository`);
  const main = own.mainTop === own.top ? null : checkoutAround(own.mainTop);
  // A bare repository in a folder named .git has no files of its own.
  return main && fs.existsSync(path.join(main.gitDir, "index")) ? [own, main] : [own];
}

async function commitFor(request: ScratchRequest, { top }: Checkout, store: TreeStore): Promise<string> {
  if ("tree" in request) return store.commit(request.tree, await resolveCommit(top, "HEAD"));
  const known = await resolveCommit(top, request.commit);
  if (known) return known;
  const asked = store.git(["rev-parse", "--verify", "--end-of-options", `${request.commit}^{commit}`]);
  const hash = await asked.catch(() => null);
  if (!hash) throw new Error(`there is no commit ${request.commit}`);
  return hash.trim();
}

async function fillSlot(
  slot: string,
  {
    worktree,
    commit,
    store,
    omit = [],
    takesStale,
    borrows = () => true,
  }: ScratchRequest & { commit: string; store: TreeStore },
  sources: [Checkout, ...Checkout[]],
): Promise<Scratch> {
  const [source] = sources;
  const prefix = relativePath(source.top, worktree);
  const top = path.join(slot, "files", path.basename(source.mainTop));
  const loans = (await findLoans(sources, prefix)).filter(borrows);
  const kept = loans.map((loan) => loan.path);
  const { files, unfilled } = await checkOut({ sources, objects: store.objects, commit, top, kept });
  const relocate = intoScratch(
    sources.map((checkout) => checkout.top),
    top,
  );
  const stale = takesStale ? [] : findStaleOutput(loans, top, files);
  const { tooLarge, uprooted } = await borrow({
    loans,
    top,
    tracked: new Set(files),
    omitted: new Set([...omit, ...stale]),
    relocate,
    stampsFile: path.join(slot, "borrowed.json"),
  });
  const gaps = [
    ...unfilled.map((file) => `the submodule \`${file}\` is empty (run \`git submodule update --init --recursive\`)`),
    ...tooLarge.map((file) => `\`${file}\` is too large to copy (have \`setup\` link it)`),
    ...uprooted.map((file) => `the link \`${file}\` became a copy, without the packages around it (install it)`),
  ];
  const env = await scratchVariables(top, files, relocate);
  return { top, folder: path.join(top, prefix), commit, env, gaps, stale };
}

function remedy(cause: unknown): string {
  if (hasCode(cause, "ENOSPC", "EDQUOT", "EACCES", "EROFS", "EPERM", "ENOTDIR", "EEXIST"))
    return `Make room in ${userCache()}, or set XDG_CACHE_HOME to a folder that can be written`;
  return /lfs|filter|smudge|downloading/i.test(errorMessage(cause))
    ? "Install the filter's program and fetch its files, as with `git lfs fetch`"
    : "Fetch what is missing, with `git fetch --recurse-submodules`, and try again";
}
