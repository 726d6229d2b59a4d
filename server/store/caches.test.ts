// Files stay the truth: whatever becomes of a cache, and whoever edits the files, the answers are those without one.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ledgerEntrySchema } from "@/lib/ledger/entry";
import { Ledger } from "@/lib/ledger/ledger";
import { parseJson } from "@/server/system/json-lines";
import { CACHE_FOLDER, LEDGER_CHECKPOINT, LEDGER_FILE, LEDGER_SEAL } from "@/server/system/paths";
import { EnvelopeReader } from "./envelope-reader";
import { LedgerReader } from "./ledger-reader";
import { appendToLedger } from "./ledger-seal";

const IDS = [1, 2, 3].map((number) => `TASK-20260805-00${number}`);
const AGENTS = ["one", "two"];
const COMMITS = ["aaaa", "bbbb"];

let root = "";
beforeEach(() => void (root = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-"))));
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  fs.rmSync(root, { recursive: true });
});

const at = (file) => path.join(root, file);

function startAnew() {
  fs.rmSync(root, { recursive: true });
  for (const folder of [".holdpoint", "fcop/reports", "fcop/_lifecycle/done"])
    fs.mkdirSync(at(folder), { recursive: true });
  for (const id of IDS) fs.writeFileSync(at(`fcop/_lifecycle/done/${id}.md`), "# A task");
  fs.writeFileSync(at(LEDGER_FILE), "");
}

const harm = fc.record({ harm: fc.constantFrom("delete", "cut", "flip"), place: fc.nat() });

function damage(file, { harm: kind, place }) {
  if (!fs.existsSync(file)) return;
  const bytes = fs.readFileSync(file);
  if (kind === "delete" || bytes.length === 0) return fs.rmSync(file);
  if (kind === "flip") bytes[place % bytes.length] ^= 1;
  fs.writeFileSync(file, kind === "cut" ? bytes.subarray(0, place % bytes.length) : bytes);
}

const KINDS = [
  "claim",
  "claim",
  "report",
  "accept",
  "block",
  "reassign",
  "cancel",
  "left",
  "retired",
  "seat",
  "turn",
  "alias",
];
const fact = fc.record({
  kind: fc.constantFrom(...KINDS),
  task: fc.constantFrom(...IDS),
  agent: fc.constantFrom(...AGENTS),
  commit: fc.constantFrom(...COMMITS),
});

/** A few entries a day, and now and then a clock that was set back. */
const timeOf = (number) => new Date((number % 7 === 6 ? number - 5 : number) * 8 * 3_600_000).toISOString();

function lineOf({ kind, task, agent, commit }, number) {
  const by = { agent, seat: "DEV", channel: "cli" };
  const stamp = { v: 1, id: `完${number}`, at: timeOf(number), by };
  const record = { version: 1, action: kind, task, at: stamp.at, by, reason: "", stage: "active", override: true };
  const rest = { own_work: false, reports: [], rows: [], evidence_digest: "" };
  const moves = { accept: ["done"], block: ["active"] }[kind] ?? [];
  const stated = {
    claim: { type: "task_claimed", task, worktree: "/here", tips: [commit], baseline: {} },
    report: { type: "report", task, report: "REPORT-20260805-001", status: "done", worktree: "/it", commits: [commit] },
    left: { type: "task_left", task },
    retired: { type: "task_left", task, retired: "landed" },
    seat: { type: "seat_assigned", seat: "DEV", agent },
    turn: { type: "turn_started", seat: "DEV", agent, task, job: "work" },
    alias: { type: "alias", alias: commit, agent },
  }[kind] ?? { type: "judgment", task, review: "R", digest: "", moves, record: { ...record, ...rest }, tips: [] };
  return `${JSON.stringify(ledgerEntrySchema.parse({ ...stamp, ...stated }))}\n`;
}

function answersOf(ledger) {
  const { periods, turnLog, ...fields } = ledger;
  // The narrow questions come first, since the wide ones read everything.
  return {
    fields,
    agents: AGENTS.map((agent) => [
      periods.current(agent),
      periods.latest(agent),
      ledger.lastBy(agent),
      ledger.latestBy(agent, "report", 2),
    ]),
    recent: [periods.since(timeOf(8)), ledger.since(timeOf(8)), ledger.latest(2), ledger.cancellations(1)],
    commits: COMMITS.map((commit) => ledger.tasksWithCommit(commit)),
    tasks: IDS.map((task) => [ledger.about(task), periods.of(task), turnLog.tally("DEV", task)]),
    kinds: [ledger.overrides(), ledger.ofType("alias", "report"), ledger.namesFrom("REPORT-20260805")],
    files: [ledger.tasks(), ledger.filing("R"), ledger.hasFiled("REPORT-20260805-001"), ledger.narrowedTo([IDS[0]])],
    all: [ledger.entries, periods.all, turnLog.seatTurns("DEV")],
  };
}

function ledgerAsWritten() {
  const lines = fs.readFileSync(at(LEDGER_FILE), "utf8").split("\n").slice(0, -1);
  return new Ledger(lines.flatMap((line) => ledgerEntrySchema.safeParse(parseJson(line)).data ?? []));
}

/** In place, and the first of them keeps the file's size. */
const HAND_EDITS = {
  reword: (line) => line.replace('"one"', '"two"').replace("-001", "-002"),
  tear: (line) => line.slice(0, 20),
  remove: () => "",
};

test("a ledger answers the same from a checkpoint, after any append, edit by hand or damage to its caches", () => {
  // The steps come faster than a file system's clock ticks, so each file gets a time of its own, which is long past.
  let changes = 0;
  const { statSync } = fs;
  vi.spyOn(fs, "statSync").mockImplementation((file, options) => {
    const stats = statSync(file, options);
    return stats && Object.assign(stats, { mtimeMs: 0, ctimeMs: changes + 0.5 });
  });
  vi.spyOn(fs, "fsyncSync").mockImplementation(() => {
    changes++;
  });
  const append = fc.record({ facts: fc.array(fact, { minLength: 1, maxLength: 8 }) });
  const edit = fc.record({ edit: fc.constantFrom(...Object.keys(HAND_EDITS)), place: fc.nat() });
  const steps = fc.array(fc.tuple(fc.oneof(append, append, append, edit, harm), fc.boolean()), { minLength: 6 });
  let spared = 0;
  const property = fc.property(steps, (all) => {
    startAnew();
    let count = 0;
    for (const [step, saves] of all) {
      if ("facts" in step)
        appendToLedger(
          root,
          step.facts.map((each) => JSON.parse(lineOf(each, count++))),
        );
      else if ("harm" in step) damage(at(step.place % 3 ? LEDGER_CHECKPOINT : LEDGER_SEAL), step);
      else {
        changes++;
        const lines = fs.readFileSync(at(LEDGER_FILE), "utf8").split(/(?<=\n)/);
        const index = step.place % lines.length;
        fs.writeFileSync(at(LEDGER_FILE), lines.with(index, HAND_EDITS[step.edit](lines[index])).join(""));
      }
      const reader = new LedgerReader(root, { savesAfter: saves ? 0 : Number.MAX_VALUE });
      const parsed = reader.refresh().entries.length;
      expect(answersOf(reader.ledger)).toEqual(answersOf(ledgerAsWritten()));
      reader.ledger.forget();
      expect(answersOf(reader.ledger)).toEqual(answersOf(ledgerAsWritten()));
      spared += reader.ledger.entries.length - parsed;
    }
  });
  fc.assert(property, { seed: 21, numRuns: 40 });
  expect(spared).toBeGreaterThan(500);
});

function checkpointed(facts, options = {}) {
  startAnew();
  fs.writeFileSync(at(LEDGER_FILE), facts.map(lineOf).join(""));
  new LedgerReader(root, { savesAfter: 0 }).refresh();
  const reader = new LedgerReader(root, options);
  reader.refresh();
  return reader;
}

const CLAIM = { kind: "claim", task: IDS[0], agent: "one", commit: "aaaa" };

test("a line that is edited under a running reader is refused once, and then read anew", () => {
  const reader = checkpointed([CLAIM]);
  fs.writeFileSync(at(LEDGER_FILE), lineOf({ ...CLAIM, agent: "two" }, 0));
  expect(() => reader.ledger.about(IDS[0])).toThrow("was edited while it was being read");
  expect(reader.refresh().restarted).toBe(true);
  expect(reader.ledger.periods.current("two")?.task).toBe(IDS[0]);
});

test("a checkpoint from before the project moved is not used", () => {
  const reader = checkpointed([CLAIM], { relocate: (entry) => ({ ...entry, worktree: "/moved" }) });
  expect(reader.ledger.periods.current("one")?.worktree).toBe("/moved");
});

function readerOf(isLazy, savesAfter = 0) {
  const reader = Object.assign(new EnvelopeReader(root, savesAfter), { isLazy });
  reader.refresh("fcop");
  return reader;
}

function tasksIn(reader) {
  const { envelopes } = reader;
  const tasks = IDS.map((id) => envelopes.withId("TASK", id).map((task) => [task, envelopes.findReports(task)]));
  reader.takeCaughtUp();
  return tasks;
}

function tasksWithNoCache() {
  const aside = at("aside");
  if (fs.existsSync(at(CACHE_FOLDER))) fs.renameSync(at(CACHE_FOLDER), aside);
  // A folder with no time is listed anew.
  const read = vi.spyOn(fs, "statSync").mockReturnValue(null);
  const tasks = tasksIn(readerOf(false, Infinity));
  read.mockRestore();
  if (fs.existsSync(aside)) fs.renameSync(aside, at(CACHE_FOLDER));
  return tasks;
}

function cacheFiles() {
  const entries = fs.existsSync(at(CACHE_FOLDER))
    ? fs.readdirSync(at(CACHE_FOLDER), { recursive: true, encoding: "utf8" })
    : [];
  return entries
    .map((name) => at(`${CACHE_FOLDER}/${name}`))
    .filter((file) => fs.statSync(file).isFile())
    .sort();
}

/** Until then a file's time does not vouch for it, and the cache would not be put to the test. */
const settle = () => sleep(25);

test("a task has the same reports after any edit by hand, or damage to any cache of files", async () => {
  // What is shelved is then collected at once.
  vi.stubGlobal(
    "WeakRef",
    class {
      deref() {}
    },
  );
  const file = fc.nat(3).map((number) => `fcop/reports/REPORT-20260805-00${number}.md`);
  const write = fc.record({ file, id: fc.constantFrom(...IDS) });
  const steps = fc.array(fc.oneof(write, write, fc.record({ file, to: file }), fc.record({ file }), harm), {
    minLength: 8,
  });
  const property = fc.asyncProperty(steps, async (all) => {
    startAnew();
    const server = readerOf(false);
    for (const step of all) {
      if ("harm" in step) damage(cacheFiles()[step.place % cacheFiles().length] ?? at("none"), step);
      else if ("id" in step) {
        // Its size and its time of modification stay as they were.
        fs.writeFileSync(at(step.file), `---\ntask_id: ${step.id}\n---\n`);
        fs.utimesSync(at(step.file), 0, 0);
      } else if (!("to" in step)) fs.rmSync(at(step.file), { force: true });
      else if (fs.existsSync(at(step.file))) fs.renameSync(at(step.file), at(step.to));
      await settle();
      const wanted = tasksWithNoCache();
      server.envelopes.shelve(() => true);
      server.refresh("fcop");
      for (const reader of [readerOf(true), readerOf(false), server]) expect(tasksIn(reader)).toEqual(wanted);
    }
  });
  await fc.assert(property, { seed: 21, numRuns: 8 });
  const kinds = cacheFiles().map((each) => path.basename(path.dirname(each)));
  expect(new Set(kinds)).toEqual(new Set(["listings", "mentions", "parsed"]));
}, 30_000);

test("with those caches, only the reports that name the task are opened", async () => {
  startAnew();
  for (const id of IDS) fs.writeFileSync(at(`fcop/reports/${id.replace("TASK", "REPORT")}.md`), `Done with ${id}.`);
  await settle();
  tasksIn(readerOf(true));
  const read = vi.spyOn(fs, "readFileSync");
  const reader = Object.assign(new EnvelopeReader(root), { isLazy: true });
  reader.refresh("fcop");
  expect(reader.envelopes.findReports(reader.envelopes.withId("TASK", IDS[0])[0])).toHaveLength(1);
  expect(read.mock.calls.filter(([file]) => String(file).includes("fcop/reports/"))).toHaveLength(1);
});

test("a time with no zone is not taken from a cache that another zone made", async () => {
  startAnew();
  fs.writeFileSync(at(`fcop/_lifecycle/done/${IDS[0]}.md`), "---\ncreated_at: 2026-08-05 12:00\n---\n");
  await settle();
  const createdIn = (zone) => {
    vi.stubEnv("TZ", zone);
    return readerOf(false).envelopes.withId("TASK", IDS[0])[0].createdAt;
  };
  expect(["UTC", "Asia/Shanghai"].map(createdIn)).toEqual(["2026-08-05T12:00:00.000Z", "2026-08-05T04:00:00.000Z"]);
});
