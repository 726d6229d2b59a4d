// Agents' events as hooks record them, and a viewer that follows a server over its socket.
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { io } from "socket.io-client";

const AGENTS = 5;
const OUTPUT = "ok 1 - retries a failed request\n".repeat(4);

/** Of every ten events, four are reads, three commands, two edits and one a message. */
export function eventOf(number, time) {
  const origin = { v: 1, id: `event-${number}`, at: new Date(time).toISOString(), tool: "claude" };
  return { ...origin, agent: `agent-${Math.floor(number / 10) % AGENTS}`, ...detailOf(number) };
}

function detailOf(number) {
  const file = `src/module-${number % 199}.js`;
  const turn = number % 10;
  if (turn < 4) return { kind: "read", path: file };
  if (turn < 7) return { kind: "shell", command: `node ${file}`, exit: { kind: "code", code: 0 }, output: OUTPUT };
  return turn < 9 ? { kind: "edit", path: file, added: 3, removed: 1 } : { kind: "message", text: `Step ${number}.` };
}

export function record(folder, events) {
  const logs = new Map();
  for (const event of events) {
    const file = path.join(folder, ".holdpoint/activity", event.at.slice(0, 10), `${event.agent}.jsonl`);
    logs.set(file, `${logs.get(file) ?? ""}${JSON.stringify(event)}\n`);
  }
  for (const [file, lines] of logs) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, lines);
  }
}

/** Resolves at the first snapshot. */
export async function connect(url) {
  const { origin, searchParams } = new URL(url);
  const query = { token: searchParams.get("token") };
  const socket = io(origin, { transports: ["websocket"], forceNew: true, reconnectionDelay: 100, query });
  const [snapshot] = await once(socket, "snapshot", { signal: AbortSignal.timeout(60_000) });
  async function call(command, input) {
    const reply = await socket.emitWithAck("call", { workspace: snapshot.workspace, command, input });
    if (!reply.ok) throw new Error(reply.error.message);
    return reply.result;
  }
  return { socket, snapshot, call };
}
