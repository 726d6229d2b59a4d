import { hashValue } from "@/lib/base/digest";
import { Refusal } from "@/lib/base/refusal";
import type { TaskEnvelope } from "@/lib/fcop/envelope";

/** An operation id may come again only with the request that it first came with. */
export function checkIsRepeat(operationId: string, planned: TaskEnvelope, existing: TaskEnvelope): void {
  const before = requestFields(existing);
  const changed = Object.entries(requestFields(planned)).find(
    ([key, value]) => hashValue([value]) !== hashValue([before[key]]),
  );
  if (!changed) return;
  throw new Refusal(
    "exists",
    `The operation "${operationId}" made ${existing.id}, with another ${changed[0]}. Give a new task a new operation id.`,
    "OPERATION_ID_CONFLICT",
  );
}

function requestFields(task: TaskEnvelope): Record<string, unknown> {
  return {
    sender: task.actingSeat ?? task.sender,
    recipient: [task.recipient, task.slot],
    title: task.title,
    message: task.body.trim(),
    priority: task.priority,
    parent: task.parent?.name ?? null,
    contract: task.contract,
    "list of tasks to wait for": task.after,
  };
}
