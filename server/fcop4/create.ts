import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { normalText, sha, sortedSet, timestamp } from "@/lib/fcop4/canonical";
import { createDigest, createKey, type CreateRequest } from "@/lib/fcop4/digests";
import { taskPath } from "@/lib/fcop4/receipts";
import { createRecordSchema, type CreateStep } from "@/server/fcop/steps";
import { ifPresent, readText } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { envelopeText } from "./header";
import { type Kernel, newId } from "./kernel";
import { createRecordPath } from "./steps";

/** Plans T1. `extra` is header keys of our own. A repeated request plans the same task, and then changes nothing. */
export function planCreate(
  { root, workspaceId: workspace_id }: Kernel,
  request: CreateRequest,
  at: Date,
  extra: object = {},
): { name: string; step: CreateStep } {
  const { operation_id, sender, recipient, subject, priority, parent, branch_of } = request;
  const key = createKey(workspace_id, operation_id);
  const digest = createDigest(workspace_id, request);
  const task_id = createdBefore(root, key, digest) ?? newId("TASK");
  const operation = { operation_id, operation_kind: "create_task" };
  const created_at = timestamp(at);
  const fields = {
    protocol: "fcop",
    version: 4,
    type: "TASK",
    task_id,
    workspace_id,
    sender,
    recipient,
    created_at,
    subject,
    priority,
    parent,
    branch_of,
    references: sortedSet(request.references),
    ...operation,
    normalized_request_digest: digest,
    ...extra,
    transitions: [{ at: created_at, from: null, to: "inbox", by: normalText(sender), tool: "create_task" }],
  };
  const text = envelopeText(fields, request.body);
  const file = taskPath("inbox", task_id);
  const record = {
    contract: "fcop-create-task-v1",
    key,
    workspace_id,
    ...operation,
    task_id,
    path: file,
    digest,
    content_digest: sha(text),
  };
  return { name: task_id, step: { do: "create", path: file, text, record } };
}

function createdBefore(root: string, key: string, digest: string): string | null {
  const file = createRecordPath(key);
  const text = ifPresent(() => readText(path.join(root, file)));
  if (text === null) return null;
  const { data } = createRecordSchema.safeParse(parseJson(text));
  if (!data) throw new Refusal("unreadable", `${file} is damaged. Restore it from git.`, "RECOVERY_REQUIRED");
  if (data.digest === digest) return data.task_id;
  const message = `That operation id already created ${data.task_id}, from another request. Use a new one.`;
  throw new Refusal("exists", message, "OPERATION_ID_CONFLICT");
}
