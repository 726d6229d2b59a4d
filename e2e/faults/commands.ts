import type { Model } from "./model";

export interface Command {
  args: string[];
  as?: string;
  /** Whether a ledger entry is the one that this command writes. */
  wrote: (entry) => boolean;
  /** About how many files it changes, on FCoP 3 and on FCoP 4. */
  steps: [number, number];
}

const OPEN_TASKS = 3;

/** Mulberry32. Gives whole numbers below a limit. */
export function seeded(seed: number) {
  return (limit: number) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) % limit;
  };
}

/** Mostly a step that takes some task on, and sometimes one that tries a gate. `tag` tells its entry from others. */
export function nextCommand({ tasks, holders }: Model, below: (limit: number) => number, tag: string): Command {
  const pick = <Item>(items: Item[]) => items[below(items.length)];
  const open = [...tasks.values()].filter(
    ({ stage, outcome, verifies }) => stage !== "archive" && outcome !== "void" && !(verifies && stage === "review"),
  );
  if (below(12) === 0) return seating(pick(["PM", "DEV", "QA", "OPS"]), tag, below(4) > 0);
  if (open.length === 0 || (open.length < OPEN_TASKS && below(5) === 0)) return dispatch(tag, below(3) === 0);

  const task = pick(open);
  const worker = holders.get(task.verifies ? "QA" : "DEV");
  const on = (words: string[], type: string, as: string | undefined, steps: Command["steps"]): Command => ({
    args: [...words, task.name],
    as,
    steps,
    wrote: (entry) =>
      entry.type === type &&
      entry.task === task.name &&
      entry.by.agent === (as ?? "ADMIN") &&
      (type !== "judgment" || entry.record.reason === tag),
  });
  const judge = (words: string, as = pick([holders.get("PM"), undefined])) =>
    on([...words.split(" "), "-m", tag], "judgment", as, [30, 52]);
  const claim = on(["task", "claim"], "task_claimed", worker, [23, 42]);
  const report = on(["report", "-m", tag], "report", worker, [23, 23]);
  const archive = on(["task", "archive"], "task_archived", holders.get("PM"), [23, 42]);

  if (below(7) === 0) return pick([judge("accept"), judge("release"), judge("accept", worker), claim, report, archive]);
  if (task.stage === "inbox") return claim;
  if (task.stage === "done") return task.verifies || below(4) > 0 ? archive : judge("task reopen");
  if (task.stage === "active" && !task.isReported) return report;
  const onward = task.stage === "review" ? "accept" : task.needsVerifying ? "release" : pick(["release", "accept"]);
  // Nobody commits here, so only an override passes a task that needs a commit.
  const passing = task.needsVerifying ? `${onward} --override` : onward;
  return judge(pick([passing, passing, passing, onward, "block", pick(["block", "task cancel"])]));
}

function seating(seat: string, agent: string, handover: boolean): Command {
  return {
    args: ["seat", "assign", seat, agent, ...(handover ? ["--handover"] : [])],
    steps: [13, 13],
    wrote: (entry) => entry.type === "seat_assigned" && entry.agent === agent,
  };
}

function dispatch(title: string, isVerified: boolean): Command {
  const contract = isVerified ? ["--verify-by", "QA"] : ["--no-commit", "--no-checks"];
  return {
    args: ["task", "new", "--to", "DEV", "--title", title, ...contract],
    steps: [22, 28],
    wrote: (entry) => entry.type === "task_created" && !entry.verifies,
  };
}
