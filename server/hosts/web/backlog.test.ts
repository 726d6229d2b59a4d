import { EventEmitter } from "node:events";
import { expect, test, vi } from "vitest";
import { limitBacklog, MAX_WAITING } from "./backlog";

function watched() {
  const connection = new EventEmitter();
  const onStalled = vi.fn();
  limitBacklog(connection, onStalled);
  return { connection, onStalled, send: (length: number) => connection.emit("packetCreate", { data: { length } }) };
}

test("a viewer is stalled once too much waits for it, however large its snapshot", () => {
  const { onStalled, send } = watched();
  send(10 * MAX_WAITING);
  send(MAX_WAITING);
  expect(onStalled).not.toHaveBeenCalled();
  send(1);
  expect(onStalled).toHaveBeenCalledOnce();
});

test("a viewer that reads is never stalled", () => {
  const { connection, onStalled, send } = watched();
  for (let round = 0; round < 10; round++) {
    send(MAX_WAITING);
    connection.emit("flush");
  }
  expect(onStalled).not.toHaveBeenCalled();
});
