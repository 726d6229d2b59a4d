import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import type { Ancestor } from "@/lib/base/actor";
import { hashValue } from "@/lib/base/digest";
import { isShell } from "@/lib/tools/programs";
import { hasCode, ifPresent } from "./files";

const MAX_ANCESTORS = 20;

/** The processes above this one, nearest first, for as far as the system tells. */
export function ancestors(): Ancestor[] {
  const found: Ancestor[] = [];
  try {
    for (let pid = process.ppid; pid > 1 && found.length < MAX_ANCESTORS;) {
      const { parent, started, commandLine } = lookUp(pid);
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
  return ancestors().find(({ commandLine }) => !isShell(commandLine));
}

/** Names the processes that this one can see. Another machine, a container or a sandbox has others under the same ids. */
export function processSpace(): string {
  return hashValue([os.hostname(), ifPresent(() => fs.readlinkSync("/proc/self/ns/pid")) ?? ""]).slice(0, 12);
}

/** Whether the process with this key is known to be gone. */
export function hasEnded(key: string): boolean {
  const pid = Number.parseInt(key);
  try {
    if (pid > 1) process.kill(pid, 0);
    const { started, isZombie } = lookUp(pid);
    return isZombie || `${pid} ${started}` !== key;
  } catch (error) {
    return hasCode(error, "ESRCH");
  }
}

interface Entry {
  parent: number;
  started: string;
  commandLine: string;
  isZombie: boolean;
}

function lookUp(pid: number): Entry {
  return process.platform === "linux" ? fromProc(pid) : fromPs(pid);
}

function fromProc(pid: number): Entry {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
  // The second field is a name in brackets, which may hold spaces. proc(5) numbers these 3, 4 and 22.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const commandLine = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
  return { parent: Number(fields[1]), started: fields[19] ?? "", commandLine, isZombie: fields[0] === "Z" };
}

function fromPs(pid: number): Entry {
  // The start time is five words only in the C locale, and the same for every caller only in one time zone.
  const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
  const args = ["-ww", "-o", "ppid=", "-o", "lstart=", "-o", "state=", "-o", "command=", "-p", String(pid)];
  const words = execFileSync("ps", args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] })
    .trim()
    .split(/\s+/);
  return {
    parent: Number(words[0]),
    started: words.slice(1, 6).join(" "),
    commandLine: words.slice(7).join(" "),
    isZombie: words[6]?.startsWith("Z") ?? false,
  };
}
