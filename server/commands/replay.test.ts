import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { answerFrom } from "@/lib/api/replay-answers";
import { Refusal } from "@/lib/base/refusal";
import { Replay } from "@/lib/history/replay/replay";
import { sessionIn } from "@/server/context/session";
import { recordEvent } from "@/server/store/activity-writer";
import { runCommand } from "./run";

async function inWorkspace(play) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-test-")));
  const admin = sessionIn(root, { kind: "admin", channel: "cli" });
  const run = async (agent, name, input = {}) => {
    const caller = agent ? { kind: "agent", id: agent, tool: null, channel: "cli" } : admin.caller;
    // Each step gets a moment of its own.
    await sleep(2);
    if (name === "event")
      return recordEvent(root, { id: crypto.randomUUID(), at: new Date().toISOString(), agent, ...input });
    return runCommand(name, input, { ...admin, caller });
  };
  try {
    await run(null, "init");
    await run(null, "seat assign", { seat: "PM", agent: "a" });
    await run(null, "seat assign", { seat: "DEV", agent: "b" });
    await run("a", "task new", { to: "DEV", title: "First", file: ["a.txt"] });
    await run("b", "task claim", { task: "1" });
    await play(run, root);
  } finally {
    fs.rmSync(root, { recursive: true });
  }
}

const agent = fc.constantFrom("a", "b", "b", "c");
const judge = fc.constantFrom(null, "a");
const task = fc.constantFrom("1", "1", "2");
const seat = fc.constantFrom("PM", "DEV", "DEV.2");
const step = (who, name, input) =>
  fc.tuple(who, fc.constantFrom(...[name].flat()), fc.record(input, { noNullPrototype: true }));
const message = fc.constant("Why");

const anyStep = fc.oneof(
  step(judge, "task new", { to: seat, title: message }),
  step(agent, "task claim", { task }),
  step(agent, "report", { task, message }),
  step(agent, "event", { kind: fc.constant("turn_end"), text: message }),
  step(judge, ["block", "release", "accept", "escalate"], { task, message, override: fc.constant(true) }),
  step(judge, ["release", "accept"], { task, message, override: fc.constant(true) }),
  step(judge, ["task cancel", "task reopen", "task amend"], { task, message }),
  step(judge, "task archive", { task }),
  step(fc.constant(null), "seat assign", { seat, agent, handover: fc.boolean() }),
  step(agent, ["seat declare", "seat vacate"], { seat }),
);

const standings = (tasks) =>
  Object.fromEntries(
    tasks.map(({ name, path: file, stage, acceptance, claim }) => [name, { file, stage, acceptance, claim }]),
  );

test("replaying to any moment, the last one too, gives the stages, seats and judgments that were live then", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(anyStep, { minLength: 8, maxLength: 16 }), (steps) =>
      inWorkspace(async (run) => {
        const lives = [];
        for (const [who, name, input] of steps) {
          await run(who, name, input).catch((error) => expect(error).toBeInstanceOf(Refusal));
          const tasks = standings(await run(null, "task list", { all: true }));
          lives.push({
            at: new Date().toISOString(),
            tasks,
            seats: await run(null, "seat list"),
            judgments: await run(null, "judgments"),
          });
        }
        const replay = new Replay(JSON.parse(JSON.stringify(await run(null, "recording"))));
        for (const { at, ...live } of [...lives, { ...lives.at(-1), at: replay.moments.at(-1) }]) {
          const past = replay.at(at);
          const { tasks, seats } = past.state;
          expect({
            tasks: standings(Object.values(tasks)),
            seats,
            judgments: answerFrom(past, "judgments", {}).result,
          }).toEqual(live);
        }
      }),
    ),
    { seed: 1, numRuns: 15 },
  );
}, 120_000);

test("past evidence is what was recorded, and never today's", () =>
  inWorkspace(async (run, root) => {
    await run("b", "event", { kind: "shell", command: "make", exit: { kind: "unknown" } });
    await run("a", "block", { task: "1", message: "No file" });
    await run("b", "event", { kind: "edit", path: "a.txt" });
    fs.writeFileSync(path.join(root, "a.txt"), "");
    const replay = new Replay(await run(null, "recording"));
    const filesAt = (at) =>
      answerFrom(replay.at(at), "task show", { task: "1" }).result.evidence.rows.find(({ fact }) => fact === "files");

    expect(replay.marks).toMatchObject([
      { kind: "unknown_exit", lane: "DEV" },
      { kind: "judgment", lane: "PM" },
    ]);
    expect(filesAt(replay.marks[0].at)).toMatchObject({ state: "unknown", source: "not recorded" });
    expect(filesAt(replay.marks[1].at)).toMatchObject({ state: "failed", source: "judgment" });
    expect(filesAt(replay.moments.at(-2))).toMatchObject({ state: "unknown", source: "not recorded" });
    expect(filesAt(replay.moments.at(-1))).toMatchObject({ state: "met", source: "disk" });
    expect(answerFrom(replay.at(replay.marks[1].at), "release", { task: "1" })).toMatchObject({
      error: { code: "read_only" },
    });
  }));
