import { EventEmitter } from "node:events";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { NO_OPEN_ITEMS } from "@/lib/views/needs/rules/open-items";
import { toCardList } from "@/lib/views/tasks/card-list";
import { Cluster, HEARTBEAT_MS } from "./cluster";
import { encodeBody, messageIn } from "./packet";

const STATE = {
  info: { name: "api", root: "/srv/api", readOnly: null },
  ...toCardList([]),
  seats: { seats: [], unbound: [], conflicts: [], requests: [] },
  problems: [],
  openItems: NO_OPEN_ITEMS,
  sharedFiles: "",
  activity: [],
};

let buses;
/** Stands between a sender and its receivers. */
let carry;
const pass = (beats = 0) => vi.advanceTimersByTimeAsync(beats * HEARTBEAT_MS);
const following = (signal = new AbortController().signal) => ({ signal, onOutput: () => undefined });
const CALL = { workspace: "desk-api", command: "block", input: {} };

beforeEach(() => {
  vi.useFakeTimers();
  buses = [];
  carry = (_, deliver) => deliver();
});
afterEach(() => vi.useRealTimers());

/** A server whose one workspace has the same id as everyone else's. */
function server(key, readOnly = null) {
  const id = `server-${buses.length}`;
  const bus = Object.assign(new EventEmitter(), {
    id,
    isUp: true,
    open: () => bus.emit("up"),
    close: async () => undefined,
    send(message, to) {
      const receivers = buses.filter((other) => other !== bus && (to ?? other.id) === other.id);
      const deliver = () => receivers.forEach((other) => other.emit("message", messageIn(encodeBody(message)), id));
      void Promise.resolve().then(() => carry(message, deliver));
    },
  });
  buses.push(bus);
  const snapshot = { workspace: "api", seq: 0, state: STATE };
  const answer = vi.fn(async () => ({ ok: true, result: id }));
  const workspaces = Object.assign(new EventEmitter(), { snapshots: () => [snapshot], answer });
  const cluster = new Cluster(bus, { machine: { key, name: "same-name" }, workspaces, readOnly });
  cluster.open();
  function change(revision) {
    Object.assign(snapshot, { seq: snapshot.seq + 1, state: { ...STATE, sharedFiles: revision } });
    workspaces.emit("changes", { workspace: "api", seq: snapshot.seq, changes: [{ type: "shared_files", revision }] });
  }
  return { id, cluster, answer, change };
}

async function pair() {
  const servers = [server("desk"), server("laptop")];
  await pass();
  return servers;
}

test("machines with one path stay apart, and a folder served twice is shown once, through its writer", async () => {
  const [, writer, , hub] = [server("desk", "Read-only."), server("desk"), server("laptop"), server("hub")];
  await pass(1);
  expect(hub.cluster.listings().map(({ workspace }) => workspace)).toEqual(["desk-api", "laptop-api"]);
  expect(writer.cluster.has("desk-api")).toBe(false);
  expect(await hub.cluster.answer(CALL, following())).toEqual({ ok: true, result: writer.id });
});

test("a lost change is noticed at the next heartbeat, and an idle cluster tells the pages nothing", async () => {
  const [desk, laptop] = await pair();
  carry = (message, deliver) => message.type === "changes" || deliver();
  desk.change("lost");
  await pass(1);
  expect(laptop.cluster.snapshots()[0].state.sharedFiles).toBe("lost");
  const told = vi.spyOn(laptop.cluster, "emit");
  await pass(20);
  expect(told).not.toHaveBeenCalled();
});

test("a command that arrives twice runs once", async () => {
  const [desk, laptop] = await pair();
  carry = (_, deliver) => [0, 100].map((delay) => setTimeout(() => deliver(), delay));
  const reply = laptop.cluster.answer(CALL, following());
  await pass(1);
  expect(await reply).toMatchObject({ ok: true });
  expect(desk.answer).toHaveBeenCalledOnce();
});

test("a command that arrives late does not run", async () => {
  const [desk, laptop] = await pair();
  carry = (message, deliver) => (message.type === "call" ? setTimeout(() => deliver(), 5500) : deliver());
  const reply = laptop.cluster.answer(CALL, following());
  await pass(4);
  expect(await reply).toMatchObject({ error: { code: "expired" } });
  expect(desk.answer).not.toHaveBeenCalled();
});

test("a lost answer leaves the outcome unknown", async () => {
  const [desk, laptop] = await pair();
  carry = (message, deliver) => message.type === "answer" || deliver();
  const reply = laptop.cluster.answer(CALL, following());
  await pass(4);
  expect((await reply).error.message).toContain("outcome is unknown");
  expect(desk.answer).toHaveBeenCalledOnce();
});

test("a long command outlasts its deadline, and stops when its caller falls silent", async () => {
  const [desk, laptop] = await pair();
  desk.answer.mockReturnValue(new Promise(() => undefined));
  const answered = vi.fn();
  void laptop.cluster.answer(CALL, following()).then(answered);
  await pass(30);
  const [, { signal }] = desk.answer.mock.calls[0];
  expect([signal.aborted, answered.mock.calls]).toEqual([false, []]);
  const lastHeard = new Date().toISOString();
  carry = () => undefined;
  await pass(5);
  expect(signal.aborted).toBe(true);
  expect(laptop.cluster.listings()).toMatchObject([{ online: false, lastHeard }]);
});

test("a large message survives packing, and what is not a message is ignored", () => {
  const large = { type: "progress", id: "1", text: "进度".repeat(20_000) };
  expect(messageIn(encodeBody(large))).toEqual(large);
  const changes = (change) => encodeBody({ type: "changes", workspace: "api", seq: 1, changes: [change] });
  const hollow = encodeBody({ type: "snapshot", workspace: "api", seq: 1, state: {} });
  const bodies = [
    "{",
    "null",
    new Uint8Array(3),
    hollow,
    changes({ type: "task" }),
    changes({ type: "other" }),
    changes(null),
  ];
  for (const body of bodies) expect(messageIn(body)).toBeNull();
});
