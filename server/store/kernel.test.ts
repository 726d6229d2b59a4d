import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { canonicalJson, sha } from "@/lib/fcop4/canonical";
import { createDigest, createKey, familyLockName } from "@/lib/fcop4/digests";
import { buildReceipt, taskPath } from "@/lib/fcop4/receipts";
import { commit, finishPending } from "./journal";
import { HeldLocks } from "@/server/system/lock";
import { planCreate } from "@/server/fcop4/create";
import { Kernel, newUrn } from "@/server/fcop4/kernel";
import { familyLock, pythonTempFolder } from "@/server/fcop4/locks";

const GENERATED = path.resolve("../shared/data/fcop-4/generated");
const AT = new Date("2026-01-02T03:04:05.678Z");
const REQUEST = {
  operation_id: "op-1",
  sender: "PM",
  recipient: "DEV",
  subject: "Add a login",
  body: "Do it.",
  priority: "P2",
  parent: null,
  branch_of: null,
  references: [],
};
const CLAIM = { to: "active", by: "DEV", at: AT, attempt: newUrn(), evidence: [] };
const SUBMIT = { ...CLAIM, to: "review", evidence: [{ id: "REPORT-1", digest: sha("report") }] };

let temp;
const locks = new HeldLocks();
const others = new HeldLocks();
beforeEach(() => {
  temp = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-"));
  vi.stubEnv("TMPDIR", temp);
});
afterEach(() => {
  locks.release();
  others.release();
  vi.unstubAllEnvs();
  fs.rmSync(temp, { recursive: true });
});

const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const refusal = (fcop) => expect.objectContaining({ fcop });

function filesIn(root) {
  const folder = path.join(root, "fcop");
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => path.extname(file));
  return Object.fromEntries(files.map((file) => [file, read(folder, file)]));
}

function workspace(id = newUrn()) {
  const kernel = new Kernel(fs.mkdtempSync(path.join(temp, "project-")), id);
  kernel.recover(locks);
  return kernel;
}

function created(kernel, request = REQUEST) {
  const { name, step } = planCreate(kernel, request, AT);
  commit(kernel.root, [], [step], locks);
  return { name, path: step.path };
}

/** Runs `work` as a process that dies just before its nth change to the disk. Says whether it did. */
function dies(nth, work) {
  let changes = 0;
  for (const call of ["writeFileSync", "linkSync", "renameSync", "rmSync"]) {
    const real = fs[call];
    vi.spyOn(fs, call).mockImplementation((...given) => {
      if (++changes >= nth) throw new Error("Killed");
      return real(...given);
    });
  }
  try {
    work();
  } catch (error) {
    if (error.message !== "Killed") throw error;
  } finally {
    vi.restoreAllMocks();
    locks.release();
  }
  return changes >= nth;
}

describe("the FCoP 4 kernel", () => {
  it("finishes a create and two moves, wherever they were killed", { timeout: 60_000 }, async () => {
    const whole = workspace();
    const { step } = planCreate(whole, REQUEST, AT);
    commit(whole.root, [], [step], locks);
    const moves = whole.planMoves(step, [CLAIM, SUBMIT]);
    commit(whole.root, [], moves, locks);
    expect(Object.keys(filesIn(whole.root))).toHaveLength(5);

    let finished = 0;
    for (let nth = 1; ; nth++) {
      const { root } = workspace(whole.workspaceId);
      if (!dies(nth, () => commit(root, [], [step, ...moves], locks))) break;
      if (!(await finishPending(root, locks))) continue;
      expect(filesIn(root)).toEqual(filesIn(whole.root));
      finished++;
    }
    expect(finished).toBeGreaterThan(30);
  });

  it("deletes nothing of a task that was edited after a kill", async () => {
    const kernel = workspace();
    const task = created(kernel);
    const steps = kernel.planMoves(task, [CLAIM]);
    dies(13, () => commit(kernel.root, [], steps, locks));
    fs.appendFileSync(path.join(kernel.root, task.path), "More.\n");
    const before = filesIn(kernel.root);
    await expect(finishPending(kernel.root, locks)).rejects.toEqual(refusal("RECOVERY_REQUIRED"));
    expect(filesIn(kernel.root)).toEqual(before);
  });

  it("creates a task once, even after it has moved, and refuses another request with its id", () => {
    const kernel = workspace();
    const task = created(kernel);
    commit(kernel.root, [], kernel.planMoves(task, [CLAIM]), locks);
    const before = filesIn(kernel.root);
    expect(created(kernel, { ...REQUEST, body: "Do it.\r\n" }).name).toBe(task.name);
    expect(filesIn(kernel.root)).toEqual(before);
    expect(() => created(kernel, { ...REQUEST, body: "Other" })).toThrow(refusal("OPERATION_ID_CONFLICT"));
  });

  it("refuses a move that FCoP lacks, or whose task has changed since it was planned", () => {
    const kernel = workspace();
    const task = created(kernel);
    expect(() => kernel.planMoves(task, [SUBMIT])).toThrow(refusal("INVALID_TRANSITION"));
    const steps = kernel.planMoves(task, [CLAIM]);
    fs.appendFileSync(path.join(kernel.root, task.path), "More.\n");
    expect(() => commit(kernel.root, [], steps, locks)).toThrow(refusal("INVALID_TRANSITION"));
  });

  it("moves a branch only with the lock of its root", async () => {
    const kernel = workspace();
    const root = created(kernel);
    const branch = created(kernel, { ...REQUEST, operation_id: "op-2", branch_of: root.name });
    const lock = familyLock(kernel.workspaceId, root.name);
    others.takeNow(lock);
    const steps = kernel.planMoves(branch, [CLAIM]);
    expect(() => commit(kernel.root, [], steps, locks)).toThrow(refusal("LOCK_RECOVERY_REQUIRED"));
    const waiting = kernel.hold([branch.name], locks);
    others.release();
    await waiting;
    expect(others.tryTake(lock)).toBe(false);
  });

  it("picks the temporary folder as Python does", () => {
    expect(pythonTempFolder({ TMPDIR: path.join(temp, "absent"), TEMP: temp, TMP: "/tmp" })).toBe(temp);
    expect(pythonTempFolder({ TMPDIR: "" })).toBe("/tmp");
  });
});

function copyOf(name) {
  const root = path.join(temp, name);
  fs.cpSync(path.join(GENERATED, name), root, { recursive: true });
  return new Kernel(root, JSON.parse(read(root, "fcop/fcop.json")).workspace_id);
}

function operationsIn(root, kind) {
  const files = Object.entries(filesIn(root)).filter(([file]) => file.match(`${kind}-.*json`));
  expect(files.length).toBeGreaterThan(0);
  return files.map(([, text]) => JSON.parse(text));
}

function moveOf(receipt) {
  return {
    to: receipt.to_stage,
    by: receipt.actor,
    at: AT,
    attempt: receipt.attempt_id,
    evidence: receipt.evidence_ref.map((id, index) => ({ id, digest: receipt.evidence_digest[index] })),
    authorization: receipt.authorization_ref && {
      id: receipt.authorization_ref,
      digest: receipt.authorization_digest,
      profile: receipt.profile_ref,
      attempt: receipt.source_attempt_id,
    },
    familyDigest: receipt.family_digest ?? undefined,
  };
}

describe.skipIf(!fs.existsSync(GENERATED))("the reference's workspaces in ../shared/data, where present", () => {
  it.each(["lifecycle", "family"])("%s has our create keys, digests and receipts", (name) => {
    const { root, workspaceId } = copyOf(name);
    const tasks = Object.entries(filesIn(root)).filter(([file]) => file.startsWith("_lifecycle"));
    for (const { key, operation_id, task_id, digest } of operationsIn(root, "create")) {
      const [, text] = tasks.find(([file]) => file.includes(task_id));
      const [, header, body] = /^---\n([^]*?)---\n\n([^]*)$/.exec(text);
      expect(createKey(workspaceId, operation_id)).toBe(key);
      expect(createDigest(workspaceId, { ...parse(header), body })).toBe(digest);
    }
    for (const theirs of operationsIn(root, "transition")) {
      const { operation_id, workspace_id, task_id, from_stage, source_digest, target_digest } = theirs;
      const operation = { operation_id, workspace_id, task_id, from_stage, source_digest, target_digest };
      const ours = buildReceipt(operation, moveOf(theirs));
      ours.transition.at = theirs.transition.at;
      expect(canonicalJson({ ...ours, stage: theirs.stage })).toBe(canonicalJson(theirs));
    }
  });

  it("name their family locks as we do", () => {
    const { workspaceId } = copyOf("lifecycle");
    const name = familyLockName(workspaceId, "TASK-a799ae72102b4daab3b3785a1786e5b1");
    expect(read(GENERATED, "lifecycle.calls.json")).toContain(name);
  });

  it("are finished byte for byte where they were interrupted", () => {
    const kernel = copyOf("interrupted");
    expect(kernel.recover(locks).size).toBe(0);
    for (const { stage, source_path, target_path, target_digest } of operationsIn(kernel.root, "transition")) {
      expect(stage).toBe("COMMITTED");
      expect(fs.existsSync(path.join(kernel.root, source_path))).toBe(false);
      expect(sha(read(kernel.root, target_path))).toBe(target_digest);
    }
  });

  it("are left alone while the family is locked, or when a copy was edited", () => {
    const kernel = copyOf("interrupted");
    const [edited, locked] = operationsIn(kernel.root, "transition")
      .toSorted((left, right) => right.stage.localeCompare(left.stage))
      .map(({ task_id }) => task_id);
    fs.appendFileSync(path.join(kernel.root, taskPath("inbox", edited)), "More.\n");
    others.takeNow(familyLock(kernel.workspaceId, locked));
    const before = filesIn(kernel.root);
    expect([...kernel.recover(locks)]).toEqual([[edited, expect.stringContaining("DIVERGENT_DUPLICATE")]]);
    expect(filesIn(kernel.root)).toEqual(before);
  });
});
