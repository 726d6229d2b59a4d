import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "./files";

const GRACE_MS = 2000;
const POLL_MS = 25;

/** Ends a process group, and the groups that its members started: TERM, then KILL for whatever ignores it. */
export async function endProcessTree(leader: number): Promise<void> {
  if (!signalGroup(leader, 0)) return;
  let groups = (await groupsUnder(leader)).filter((group) => signalGroup(group, "SIGTERM"));
  for (let waited = 0; groups.length > 0 && waited < GRACE_MS; waited += POLL_MS) {
    await sleep(POLL_MS);
    groups = groups.filter((group) => signalGroup(group, 0));
  }
  for (const group of groups) signalGroup(group, "SIGKILL");
}

/** False if the group has no process left that we may signal. */
function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch (error) {
    if (hasCode(error, "ESRCH", "EPERM")) return false;
    throw error;
  }
}

async function groupsUnder(leader: number): Promise<number[]> {
  const processes = await listProcesses();
  const groups = new Set([leader]);
  // A set's iterator also visits what is added on the way.
  for (const group of groups) {
    const members = new Set(processes.filter((each) => each.group === group).map((each) => each.pid));
    for (const each of processes) if (members.has(each.parent) && each.group > 1) groups.add(each.group);
  }
  return [...groups];
}

/** The children of a process, and theirs. */
export async function processesUnder(pid: number): Promise<Listed[]> {
  const processes = await listProcesses();
  const family = new Set([pid]);
  for (const parent of family) for (const each of processes) if (each.parent === parent) family.add(each.pid);
  return processes.filter((each) => each.pid !== pid && family.has(each.pid));
}

interface Listed {
  pid: number;
  parent: number;
  group: number;
  startedMs: number;
  commandLine: string;
}

/** Empty where there is no `ps`, which leaves just the leader's own group to end. */
function listProcesses(): Promise<Listed[]> {
  const columns = ["pid=", "ppid=", "pgid=", "etime=", "args="].flatMap((column) => ["-o", column]);
  return new Promise((resolve) => {
    execFile("ps", ["-A", "-ww", ...columns], { maxBuffer: Infinity }, (_error, stdout) => {
      const rows = [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S+) *(.*)$/gm)];
      resolve(
        rows.map(([, pid, parent, group, age = "", commandLine = ""]) => ({
          pid: Number(pid),
          parent: Number(parent),
          group: Number(group),
          startedMs: Date.now() - secondsIn(age) * 1000,
          commandLine,
        })),
      );
    });
  });
}

/** `[[days-]hours:]minutes:seconds` */
function secondsIn(age: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = age.split(/[-:]/).map(Number).reverse();
  return seconds + 60 * (minutes + 60 * (hours + 24 * days));
}
