import type * as z from "zod";
import { approvalFacts } from "@/lib/ledger/entries/approvals";
import type { EntryOf } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";

type ApprovalFact = z.output<(typeof approvalFacts)[number]>;
export type ApprovalEntry = EntryOf<ApprovalFact["type"]>;

/** What ADMIN is asked about. */
export type ApprovalRequest = Omit<Extract<ApprovalFact, { type: "approval_requested" }>, "type" | "request">;

/** One agent's request for one action, and what became of it. */
export interface Approval extends ApprovalRequest {
  request: string;
  agent: string;
  at: string;
  state: "pending" | "approved" | "denied" | "used";
  expires: string | null;
  /** ADMIN made it a standing rule. */
  always: boolean;
  /** Why ADMIN said no: to this request or, while it is pending, to the same one just before. */
  denial: string | null;
  /** The agent has been told of this request's denial. */
  heard: boolean;
  /** The same request was approved just before, and not used in time. */
  followsExpiry: boolean;
}

const APPROVAL_TYPES = approvalFacts.map(({ shape }) => shape.type.value);

/** Oldest first. */
export function listApprovals(ledger: Ledger): Approval[] {
  const approvals = new Map<string, Approval>();
  const latest = new Map<string, Approval>();
  const update = (request: string, change: Partial<Approval>): void =>
    void Object.assign(approvals.get(request) ?? {}, change);

  for (const entry of ledger.ofType(...APPROVAL_TYPES)) {
    switch (entry.type) {
      case "approval_requested": {
        const { v: _v, id: _id, type: _type, by, ...asked } = entry;
        const agent = ledger.resolveAgent(by.agent);
        const key = `${agent} ${asked.digest}`;
        const { denial = null, state } = latest.get(key) ?? {};
        const approval: Approval = { ...asked, ...UNANSWERED, agent, denial, followsExpiry: state === "approved" };
        approvals.set(entry.request, approval);
        latest.set(key, approval);
        break;
      }
      case "approval_explained":
        update(entry.request, { message: entry.message });
        break;
      case "approval_granted":
        update(entry.request, { state: "approved", expires: entry.expires, always: entry.always, denial: null });
        break;
      case "approval_denied":
        update(entry.request, { state: "denied", expires: null, denial: entry.reason });
        break;
      case "approval_used":
        update(entry.request, { state: "used" });
        break;
      case "denial_heard":
        update(entry.request, { heard: true });
        break;
      default:
    }
  }
  return [...approvals.values()];
}

const UNANSWERED = { state: "pending", expires: null, always: false, heard: false } as const;

export function approvalNamed(request: string, ledger: Ledger): Approval | undefined {
  return listApprovals(ledger).find((approval) => approval.request === request);
}

/** Whether it still decides the agent's next try. If not, that try is a new request. */
export function isInForce({ state, expires, heard }: Approval, now: number): boolean {
  if (state === "approved") return now < Date.parse(expires ?? "");
  return state === "pending" || (state === "denied" && !heard);
}
