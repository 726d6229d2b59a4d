import type { Folders, Write } from "@/lib/activity/action";
import { pathMatcher } from "@/lib/base/globs";
import { code } from "@/lib/base/words";
import { SETTINGS_FILE } from "@/lib/settings/file-name";
import type { PolicySettings } from "@/lib/settings/guard";
import { expandBraces, wordsMeet } from "@/lib/sharing/leases/overlap";
import { COMPUTED, isWithin } from "@/lib/shell/paths";
import { TOOL_FACTS } from "@/lib/tools/tools";
import { type Classification, mark } from "./built-in";

/** Changing these would blind the guard, or rewrite its record. */
const PROTECTED = [SETTINGS_FILE, ".git", ".holdpoint", ...TOOL_FACTS.flatMap((tool) => tool.protectedFiles)];

const CREDENTIALS = [
  /\/\.(ssh|aws|gnupg|kube|azure|netrc|pypirc|pgpass|git-credentials)(\/|\*?$)/i,
  /\/\.env(\*|\.(?!(.*\.)?(example|sample|template|dist|defaults)$)[^/]+)?$/i,
  /\/(id_(rsa|dsa|ecdsa|ed25519)|\.?credentials\.(json|toml)|[^/]*key\.pem|[^/]*\.(p12|pfx))$/i,
  /\/(\.config\/(gh|gcloud)(\/|$)|\.docker\/config\.json)/i,
  /^\/(etc\/shadow|proc\/[^/]+\/environ)$/,
];

const TOOL_CREDENTIALS = TOOL_FACTS.flatMap((tool) => tool.credentialFiles ?? []);

const DEVICE = /^\/dev\/(null|stdin|stdout|stderr|tty|fd\/\d+)$/;
const TEMP = /^(\/private)?\/(tmp|var\/tmp|var\/folders)\/.|\/AppData\/Local\/Temp\/./;

/** The innermost, since one worktree may lie inside another. */
export function worktreeHolding(path: string, { worktree, others = [] }: Folders): string | undefined {
  return [worktree, ...others].filter((each) => isWithin(each, path)).sort((a, b) => b.length - a.length)[0];
}

export function isDevice(path: string): boolean {
  return DEVICE.test(path);
}

function isCredential(path: string, { home }: Folders): boolean {
  if (TOOL_CREDENTIALS.some((file) => path.toLowerCase().includes(`/${file}`))) return true;
  return path === `${home}/.npmrc` || CREDENTIALS.some((pattern) => pattern.test(path));
}

export function isScratch(path: string, { worktree, home, others = [] }: Folders): boolean {
  // The home folder and the project may themselves be in the temp folder.
  if (home !== "/" && isWithin(home, path))
    return (
      TOOL_FACTS.some(({ notes }) => notes?.test(path.slice(home.length))) || /\/AppData\/Local\/Temp\//.test(path)
    );
  const folder = path.replace(/\/\*+$/, "");
  return TEMP.test(folder) && ![worktree, ...others].some((each) => isWithin(folder, each) || isWithin(each, folder));
}

/** A path as a `Reading` gives it: from the worktree if it is inside, and with a `*` for a computed part. */
export function shown(path: string, { worktree }: Folders): string {
  const inside = isWithin(worktree, path) ? path.slice(worktree.length).replace(/^\//, "") || "." : path;
  return inside.replaceAll(COMPUTED, "*");
}

export function markOfRead(path: string, folders: Folders): Classification {
  return isCredential(path, folders) ? mark("credentials", code(shown(path, folders))) : mark("read");
}

export function markOfWrite({ path, how }: Write, folders: Folders, settings: PolicySettings): Classification {
  const name = shown(path, folders);
  if (isCredential(path, folders)) return mark("credentials", code(name));
  if (path.startsWith(COMPUTED)) return mark("computed");
  if (/^\/dev\/(tcp|udp)\//.test(path)) return mark("send");
  const holder = worktreeHolding(path, folders);
  if (holder && holder !== folders.worktree) {
    if (folders.open?.includes(holder))
      return path === holder ? mark("edit") : markOfWrite({ path, how }, { ...folders, worktree: holder }, settings);
    // What is removed from a worktree inside the agent's own is judged by whose work it is.
    if (how !== "delete" || !isWithin(folders.worktree, path)) return mark("outside", code(name));
  }
  if (!holder) return isScratch(path, folders) ? mark("scratch") : mark("outside", code(name));

  // Most disks of macOS and Windows ignore letter case.
  const patterns = [...PROTECTED, ...(settings.protected ?? [])].map((pattern) => pattern.toLowerCase());
  const lower = name.toLowerCase();
  const takesFolder = how === "delete" || how === "move";
  const holdsOne = takesFolder && patterns.some((pattern) => name === "." || pattern.startsWith(`${lower}/`));
  const isOne =
    pathMatcher(patterns)(lower) || patterns.some((pattern) => expandsTo(path, pattern, takesFolder, folders));
  return holdsOne || isOne ? mark("protected", code(name)) : mark("edit");
}

/** Whether a shell would expand a path's globs to a protected path, to a file in it or, `orAbove`, to its folder. */
function expandsTo(path: string, guarded: string, orAbove: boolean, folders: Folders): boolean {
  // `**` comes from a search such as `find`, and tells nothing of what it will find.
  if (!/[*?{]/.test(path) || path.includes("**") || path.includes(COMPUTED) || /[*?{]/.test(guarded)) return false;
  const names = guarded.split("/").filter(Boolean);
  // A shell's star passes over hidden names.
  const fits = (glob: string, name: string): boolean =>
    glob.startsWith(".") === name.startsWith(".") && wordsMeet(glob, name);
  return expandBraces(shown(path, folders).toLowerCase()).some((spelling) => {
    const globs = spelling.split("/");
    // A protected file has nothing in it.
    const isDeeper = globs.length > names.length && /.\.\w+$/.test(names.at(-1) ?? "");
    if (isDeeper || (globs.length < names.length && !orAbove)) return false;
    return names.slice(0, globs.length).every((name, index) => fits(globs[index] ?? "", name));
  });
}
