import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { shellWord } from "@/lib/base/words";
import { hasCode } from "@/server/system/files";
import { SNAPSHOTS_FOLDER } from "@/server/system/paths";

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Settings that would change what we parse, or start a program of the user's. */
const PLAIN = [
  "core.quotePath=false",
  "core.fsmonitor=false",
  "log.showSignature=false",
  "color.ui=never",
  "color.diff=never",
  "i18n.logOutputEncoding=UTF-8",
];

/** Set inside git's own hooks, where they would point every call at one worktree. */
export const GIT_LOCATION_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

export class GitError extends Error {
  readonly status: number | null;

  constructor(message: string, status: number | null) {
    super(message);
    this.status = status;
  }
}

/** Variables to set besides the inherited ones. */
export type Variables = Readonly<Record<string, string>>;

/** Runs git without a shell. It takes no optional lock, so reading never writes to the index. */
export async function git(...call: Parameters<typeof gitBytes>): Promise<string> {
  return (await gitBytes(...call)).toString();
}

export function gitBytes(
  folder: string,
  args: readonly string[],
  input: string | Buffer = "",
  variables: Variables = {},
): Promise<Buffer> {
  const argv = ["-C", folder, ...withSettings(PLAIN, args)];
  const options = {
    env: { ...gitEnvironment(), ...variables },
    maxBuffer: MAX_OUTPUT_BYTES,
    encoding: "buffer",
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile("git", argv, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const said = stderr.toString().trim().split("\n")[0];
      const cause = hasCode(error, "ENOENT") ? "git is not installed" : said || error.message;
      const command = args.find((word) => word !== "-c" && !word.includes("="));
      reject(
        new GitError(
          ownershipFault(said ?? "") ?? `git ${command} failed: ${cause}`,
          typeof error.code === "number" ? error.code : null,
        ),
      );
    });
    // Git may exit without reading. Its status then tells what went wrong.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

/** Whether to trust another user's hooks and configuration is the person's choice, so we never set `safe.directory`. */
function ownershipFault(said: string): string | null {
  const folder = /dubious ownership in repository at '(.*)'$/.exec(said)?.[1];
  if (!folder) return null;
  const remedy = `git config --global --add safe.directory ${shellWord(folder)}`;
  return `git refuses this repository, since another user owns it. If you trust it, run \`${remedy}\``;
}

export function withSettings(settings: readonly string[], args: readonly string[]): string[] {
  return [...settings.flatMap((setting) => ["-c", setting]), ...args];
}

export function gitEnvironment(): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: "0", GIT_NO_REPLACE_OBJECTS: "1", LC_ALL: "C" };
  for (const name of GIT_LOCATION_VARIABLES) delete env[name];
  return env;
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

/** Runs git where it also sees the workspace's snapshots. */
export function gitWithSnapshots(root: string, args: readonly string[], input = ""): Promise<string> {
  return git(root, args, input, withSnapshots(root));
}

export function withSnapshots(root: string): Variables {
  const folder = path.join(root, SNAPSHOTS_FOLDER);
  // Quoted, since a colon would split it.
  return fs.existsSync(folder) ? { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(folder) } : {};
}

/** What `git cat-file --batch` printed for these names. One that is missing, or is no blob, is left out. */
export function splitBlobs(output: Buffer, hashes: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  let at = 0;
  for (const hash of hashes) {
    const end = output.indexOf("\n", at);
    const size = / blob (\d+)$| (?:tree|commit|tag) (\d+)$/.exec(output.toString("utf8", at, end));
    const length = Number(size?.[1] ?? size?.[2] ?? -1);
    if (size?.[1]) blobs.set(hash, output.subarray(end + 1, end + 1 + length));
    at = end + length + 2;
  }
  return blobs;
}
