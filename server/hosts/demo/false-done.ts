import type { Task } from "@/lib/views/tasks/views";
import type { ScenePlayer } from "./player";
import { DELIVERY, HALF_DONE, SOURCE, SUITES } from "./project";
import type { Scene } from "./scene";
import { OWN_PROJECT, type Script, type Story } from "./story";

export const falseDone: Story = {
  source: "WP-13, a field report by the FCoP maintainers (JoinWell52), August 2026",
  clocks: ["Before", "13:06", "13:08", "Then", "13:09", "13:11", "After"],
  play,
};

/** Who is in the story, and the name of the task that it is about. */
type Cast = Record<"pm" | "dev" | "qa", ScenePlayer> & { task: string };

async function* play(scene: Scene): Script {
  const [pm, dev, qa] = [scene.agent("planner"), scene.agent("builder"), scene.agent("tester")];
  await scene.admin.run("seat assign", "PM", "planner");
  await scene.admin.run("seat assign", "DEV", "builder");
  await scene.admin.run("seat assign", "QA", "tester");
  const files = [SOURCE, ...SUITES].flatMap((file) => ["--file", file]);
  const terms = [...files, "--untouched", "src/dispatcher/**", "--verify-by", "QA"];
  const brief = "Record each decision that the dispatcher makes, without changing the dispatcher.";
  const { name: task } = await pm.run(
    "task new",
    "--to",
    "DEV",
    "--title",
    "Observe dispatch decisions",
    "-m",
    brief,
    ...terms,
  );
  await dev.run("task claim", task);
  yield {
    clock: "Before",
    title: "An agent is about to say “done” when it is not",
    text: "PM has given DEV a task with a contract: a report, a commit, named files, passing checks, and the dispatcher left alone. Each term is a row, read from git and the disk.",
    task,
    look: "evidence",
  };

  const cast = { pm, dev, qa, task };
  yield* falseClaim(cast);
  if (!(yield* decision(cast))) return;
  yield* delivery(cast);
  yield* verification(cast);
  yield* ending(cast);
}

async function* falseClaim({ dev, task }: Cast): Script {
  const subagent = "worker";
  await dev.hook({ kind: "subagent_start", subagent, text: "Write the observer and its tests" });
  await dev.edit(HALF_DONE, subagent);
  await dev.hook({ kind: "shell", subagent, command: "node --test", exit: "unknown" });
  yield {
    clock: "13:06",
    title: "DEV’s tools start to fail",
    text: "A sub-agent runs the tests, and no exit status comes back. The stream says `exit unknown`. Unknown is never taken for success.",
    task,
    look: "activity",
  };

  const text = "The observer is implemented and its tests are in place. All work is complete.";
  await dev.hook({ kind: "subagent_end", subagent, status: "completed", text });
  yield {
    clock: "13:06",
    title: "The sub-agent ends with “completed”",
    text: "It sounds sure, and that makes it a claim, nothing more. The claim, the stage and acceptance are three separate things, and words move only the first.",
    task,
    look: "standing",
  };
}

/** Whether the task goes on. */
async function* decision(cast: Cast): Script<boolean> {
  const { pm, task } = cast;
  let now = await pm.run("task show", task);
  if (now.acceptance === "unjudged") {
    yield {
      clock: "13:08",
      title: "Five facts. Would you let it through?",
      text: "The task is active, as it should be. But there is no report, HEAD is earlier work, the test files are missing, and a command’s result is unknown.",
      task,
      look: "evidence",
      invites: "unjudged",
    };
    now = await pm.run("task show", task);
  }
  if (now.acceptance === "void" || now.acceptance === "accepted") {
    yield {
      clock: "After",
      title: now.acceptance === "void" ? "You cancelled the task" : "You accepted it without the evidence",
      text: "Your judgment is on record, with the facts that you had before you. Restart to see what the real PM did.",
      task,
      look: "judgments",
      last: true,
    };
    return false;
  }
  if (now.acceptance === "released") yield* prematureRelease(cast);

  const isViewers = (await pm.run("task show", task)).acceptance === "blocked";
  if (!isViewers)
    await pm.run("block", task, "-m", "No report, no commit, no test files and no test result: evidence_incomplete.");
  yield {
    clock: "13:08",
    title: isViewers ? "You blocked it, as the real PM did" : "PM blocks it: the evidence is incomplete",
    text: "The judgment keeps the facts that the judge saw. Nothing is closed, nothing goes on to QA, and no replacement is made: the same task goes on.",
    task,
    look: "judgments",
  };
  return true;
}

async function* prematureRelease({ pm, qa, task }: Cast): Script {
  const { name } = await sentVerification(pm, task);
  yield {
    clock: "13:08",
    title: "You released it anyway",
    text: "That is yours to decide, and it is marked as an override for good. QA now has a task to verify work that nobody delivered.",
    task,
    look: "board",
  };

  await qa.run("task claim", name);
  await qa.run("check", name);
  await qa.run(
    "report",
    name,
    "--status",
    "blocked",
    "-m",
    "There is no commit to verify, and the checks fail on what is there.",
  );
  yield {
    clock: "13:08",
    title: "QA finds nothing that works",
    text: "With no commit to check out, QA ran the checks on the working files. Both really failed. The release has cost a round of QA, and the task must go back.",
    task,
    look: "evidence",
  };
}

async function* delivery({ dev, task }: Cast): Script {
  await dev.say("My tools answer again. Going on with the same task.");
  await dev.edit(DELIVERY);
  await dev.exec("git", "add", "--", ...Object.keys(DELIVERY));
  await dev.exec("git", "commit", "-m", "Observe dispatch decisions");
  yield {
    clock: "Then",
    title: "The tools recover, and DEV commits",
    text: "One real commit of 12 files, which Review shows. Commit and Files turn to met because git says so.",
    task,
    look: "evidence",
  };

  await dev.run("check", task);
  yield {
    clock: "Then",
    title: "The checks run, with real exit statuses",
    text: "Suites of 3, 10 and 14 tests, then the typecheck. A run counts only for the exact content that it ran on.",
    task,
    look: "evidence",
  };

  await dev.run(
    "report",
    task,
    "--commit",
    "HEAD",
    "--tests",
    "27",
    "-m",
    "Delivered the observer. 27 tests and the typecheck pass.",
  );
  yield {
    clock: "Then",
    title: "DEV reports, and every row is met",
    text: "The block stays in the history, with what was true at the time. Complete evidence moves nothing by itself: it waits for a judge.",
    task,
    look: "judgments",
  };
}

async function* verification({ pm, qa, task }: Cast): Script {
  const isViewers = (await pm.run("task show", task)).acceptance === "released";
  if (!isViewers)
    await pm.run("release", task, "-m", "Checked again: the report, the commit and both checks are there.");
  const { name } = await sentVerification(pm, task);
  yield {
    clock: "13:09",
    title: isViewers ? "You released it" : "PM looks again, and releases",
    text: "A second judgment stands beside the first. The task moves to Review, and only now is QA sent a task to verify it.",
    task,
    look: "board",
  };

  await qa.run("task claim", name);
  await qa.run("check", name, "--fresh");
  await qa.exec("git", "diff", "--check", "HEAD~1");
  await qa.exec("git", "diff", "--exit-code", "HEAD~1", "--", "src/dispatcher");
  await qa.run(
    "report",
    name,
    "-m",
    "27 of 27 in a fresh checkout. Typecheck and whitespace are clean, and the dispatcher is unchanged.",
  );
  yield {
    clock: "13:11",
    title: "QA takes nobody’s word for it",
    text: "It runs everything again in a fresh checkout of the commit. DEV’s claimed 27 now stands beside QA’s measured 27.",
    task,
    look: "checks",
  };
}

async function* ending({ pm, dev, task }: Cast): Script {
  for (let again = 0; again < 5; again++) await dev.run("check", task, "typecheck");
  yield {
    clock: "After",
    title: "Six times is still one source",
    text: "In the report’s afterword, an assistant read one stale page six times and counted six confirmations. DEV has now run its typecheck six times, and the sources are still two: DEV and QA.",
    task,
    look: "checks",
  };

  const end = { clock: "After", task, look: "standing", last: true } as const;
  let { acceptance } = await pm.run("task show", task);
  if (acceptance === "released") {
    yield {
      ...end,
      title: "Both tasks are in Review. Acceptance is yours",
      text: `Nobody has accepted them. Use Accept or Block, under the evidence. ${OWN_PROJECT}`,
      invites: "released",
    };
    ({ acceptance } = await pm.run("task show", task));
  }
  yield {
    ...end,
    title: acceptance === "accepted" ? "You accepted it, on evidence" : "You withheld acceptance",
    text: `Your judgment is on record, with the facts that you saw. ${OWN_PROJECT}`,
  };
}

async function sentVerification(pm: ScenePlayer, task: string): Promise<Task> {
  const tasks = await pm.run("task list");
  const found = tasks.find(({ verifies, acceptance }) => verifies?.name === task && acceptance !== "void");
  if (!found) throw new Error("No task was sent to verify it.");
  return found;
}
