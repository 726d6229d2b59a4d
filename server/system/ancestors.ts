import { execFileSync } from "node:child_process";
import fs from "node:fs";

export interface Ancestor {
  /** Its id with its start time, since ids are used again. */
  key: string;
  commandLine: string;
}

const MAX_ANCESTORS = 20;

/** The processes above this one, nearest first, for as far as the system tells. */
export function ancestors(): Ancestor[] {
  const found: Ancestor[] = [];
  try {
    for (let pid = process.ppid; pid > 1 && found.length < MAX_ANCESTORS;) {
      const { parent, started, commandLine } = process.platform === "linux" ? fromProc(pid) : fromPs(pid);
      found.push({ key: `${pid} ${started}`, commandLine });
      pid = parent;
    }
    return found;
  } catch {
    // One of them has just ended, or is another user's.
    return found;
  }
}

/** The coding tool that started this hook: the nearest ancestor that is not a shell. */
export function toolProcess(): Ancestor | undefined {
  return ancestors().find(({ commandLine }) => !/^\S*\b(sh|bash|zsh|dash|fish|env)\b(?![^ ])/.test(commandLine));
}

interface Entry {
  parent: number;
  started: string;
  commandLine: string;
}

function fromProc(pid: number): Entry {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
  // The second field is a name in brackets, which may hold spaces. proc(5) numbers these 4 and 22.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const commandLine = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
  return { parent: Number(fields[1]), started: fields[19] ?? "", commandLine };
}

function fromPs(pid: number): Entry {
  // The start time is five words only in the C locale.
  const env = { ...process.env, LC_ALL: "C" };
  const args = ["-o", "ppid=", "-o", "lstart=", "-o", "command=", "-p", String(pid)];
  const words = execFileSync("ps", args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] })
    .trim()
    .split(/\s+/);
  return { parent: Number(words[0]), started: words.slice(1, 6).join(" "), commandLine: words.slice(6).join(" ") };
}
