import { canonicalDigest, normalBody, normalText, sortedSet } from "./canonical";

export interface CreateRequest {
  operation_id: string;
  sender: string;
  recipient: string;
  subject: string;
  body: string;
  priority: string;
  parent: string | null;
  branch_of: string | null;
  references: readonly string[];
}

/** Names a create's record and its lock. */
export function createKey(workspace_id: string, operation_id: string): string {
  return canonicalDigest({ workspace_id, operation_kind: "create_task", operation_id });
}

/** Tells a repeated create from another that reuses its operation id. */
export function createDigest(workspace_id: string, request: CreateRequest): string {
  const { operation_id, sender, recipient, subject, body, priority, parent, branch_of, references } = request;
  return canonicalDigest({
    contract: "fcop-create-task-v1",
    workspace_id,
    operation_kind: "create_task",
    operation_id,
    sender: normalText(sender),
    recipient: normalText(recipient),
    subject: normalText(subject),
    body: normalBody(body),
    priority,
    parent,
    branch_of,
    references: sortedSet(references),
  });
}

export function familyLockName(workspace_id: string, root_task_id: string): string {
  return `family-${canonicalDigest({ contract: "fcop-family-lock-v1", root_task_id, workspace_id })}.lock`;
}
