import { execFile } from "node:child_process";
import { hasCode } from "@/server/system/files";

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Settings that would change what we parse, or start a program of the user's. */
const PLAIN = ["core.quotePath=false", "core.fsmonitor=false", "log.showSignature=false", "color.ui=never"];

/** Set inside git's own hooks, where they would point every call at one worktree. */
export const GIT_LOCATION_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

export class GitError extends Error {
  readonly status: number | null;

  constructor(message: string, status: number | null) {
    super(message);
    this.status = status;
  }
}

/** Runs git without a shell. It takes no optional lock, so reading never writes to the index. */
export function git(folder: string, args: readonly string[], input = ""): Promise<string> {
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: "0", GIT_NO_REPLACE_OBJECTS: "1", LC_ALL: "C" };
  for (const name of GIT_LOCATION_VARIABLES) delete env[name];
  const argv = ["-C", folder, ...PLAIN.flatMap((setting) => ["-c", setting]), ...args];
  return new Promise((resolve, reject) => {
    const child = execFile("git", argv, { env, maxBuffer: MAX_OUTPUT_BYTES }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const cause = hasCode(error, "ENOENT") ? "git is not installed" : stderr.trim().split("\n")[0] || error.message;
      reject(new GitError(`git ${args[0]} failed: ${cause}`, typeof error.code === "number" ? error.code : null));
    });
    // Git may exit without reading. Its status then tells what went wrong.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

export function splitLines(output: string, separator = "\n"): string[] {
  return output.split(separator).filter(Boolean);
}

/** The commit that a revision names, or null. A revision is never read as an option. */
export async function resolveCommit(folder: string, revision: string): Promise<string | null> {
  try {
    const hash = (
      await git(folder, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`])
    ).trim();
    return /^[0-9a-f]+$/.test(hash) ? hash : null;
  } catch (error) {
    if (error instanceof GitError && error.status === 1) return null;
    throw error;
  }
}
