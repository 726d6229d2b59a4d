import { seatRole } from "@/lib/base/actor";
import { actingAsLine } from "@/lib/fcop/acting-as";
import type { TaskEnvelope } from "@/lib/fcop/envelope";
import { sha, timestamp } from "@/lib/fcop4/canonical";
import type { Cited } from "@/lib/fcop4/receipts";
import type { NewFile, Signature } from "@/server/fcop/format";
import { envelopeText } from "./header";
import { newId } from "./kernel";

export interface FileDraft {
  type: "REPORT" | "ISSUE" | "REVIEW";
  recipient: string;
  /** The header keys that follow those which every envelope has. */
  fields: object;
  body: string;
}

/** Plans an envelope that is written once and never moves. */
export function planFile(workspaceId: string, { type, recipient, fields, body }: FileDraft, by: Signature): NewFile {
  const name = newId(type);
  const noun = type.toLowerCase();
  const standsIn = seatRole(by.seat) !== by.role;
  const header = {
    protocol: "fcop",
    version: 4,
    type,
    [`${noun}_id`]: name,
    workspace_id: workspaceId,
    sender: standsIn ? by.role : by.seat,
    recipient,
    created_at: timestamp(by.at),
    ...fields,
  };
  const text = envelopeText(header, standsIn ? `${actingAsLine(by.seat, by.role)}\n\n${body}` : body);
  return { name, step: { do: "publish", path: `fcop/${noun}s/${name}.md`, text } };
}

export function cite({ name, step }: NewFile): Cited {
  return { id: name, digest: sha(step.text) };
}

export function taskAssignee({ recipient, slot, sender }: TaskEnvelope): string {
  return [recipient ?? sender, slot].filter(Boolean).join(".");
}
