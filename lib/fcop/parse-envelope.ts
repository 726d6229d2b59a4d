import { seatRole } from "@/lib/base/actor";
import { hashValue } from "@/lib/base/digest";
import { type Fields, isFields, asList, text, texts, time, withLowerCaseKeys, words } from "@/lib/base/fields";
import { describeFaults } from "@/lib/base/invalid";
import { clipped, oneLine } from "@/lib/base/words";
import { contractSchema } from "@/lib/evidence/change/contract";
import { actingSeatIn, withoutActingAsLine } from "./acting-as";
import type {
  Envelope,
  EnvelopeFile,
  IssueEnvelope,
  Priority,
  ReportEnvelope,
  ReportStatus,
  ReviewEnvelope,
  TaskEnvelope,
  TaskReference,
  Transition,
} from "./envelope";
import type { FolderPosition } from "./folders";
import { judgmentRecordSchema, RECORD_VERSION } from "./judgment-record";
import { type EnvelopeName, taskIdsIn, taskNameIn } from "./names";
import { isVersion4, parseEvent4, parseReport4, parseReview4, parseTask4 } from "./version4";

/** A file with its front matter split off. Where that failed, `fault` says why and `fields` is empty. */
interface RawEnvelope {
  path: string;
  name: EnvelopeName;
  place: FolderPosition;
  modifiedAt: string;
  fields: Fields;
  body: string;
  fault: string | null;
  /** Of the file as stored. Only FCoP 4 needs it. */
  sha256?: string;
}

/** Never fails: whatever cannot be understood falls back on the file's name, with a fault to show. */
export function parseEnvelope(file: RawEnvelope): Envelope {
  const fields = withLowerCaseKeys(file.fields);
  const raw = fields === file.fields ? file : { ...file, fields };
  switch (raw.name.type) {
    case "TASK":
      return parseTask(raw);
    case "REPORT":
      return parseReport(raw);
    case "ISSUE":
      return parseIssue(raw);
    case "REVIEW":
      return parseReview(raw);
  }
}

/** In place, since V8 is many times slower to add keys to an object that a spread made. */
function extended<Whole extends Envelope>(
  common: EnvelopeFile,
  own: Omit<Whole, keyof EnvelopeFile> & Partial<EnvelopeFile>,
): Whole {
  return Object.assign(common, own) as Whole;
}

function parseCommon({ path, name, place, modifiedAt, fields, body, fault }: RawEnvelope): EnvelopeFile {
  const sender = (
    text(fields, "sender", "reporter", "reviewer_role", "reviewer", "from") ??
    name.sender ??
    "UNKNOWN"
  ).toUpperCase();
  const recipient = text(fields, "recipient", "to")?.toUpperCase() ?? name.recipient;
  // FCoP 4 has no route in its file names, so a slot stands in the recipient.
  const [, role, slot] = (isVersion4(fields) && /^([^.]+)\.(.+)$/.exec(recipient ?? "")) || [];
  return {
    path,
    name: name.name,
    id: name.id,
    title: clipped(oneLine(words(fields, "subject", "title", "summary") ?? titleIn(body, fault) ?? name.name), 300),
    body,
    sender: intern(seatRole(sender)),
    actingSeat: actingSeatIn(body, sender),
    recipient: intern(role ?? recipient),
    slot: slot ?? name.slot,
    thread: text(fields, "thread_key"),
    createdAt: time(fields, "created_at", "decided_at", "reviewed_at", "reported_at", "date"),
    modifiedAt,
    archived: place.archived,
    fault,
  };
}

function titleIn(body: string, fault: string | null): string | undefined {
  return /^#{1,6}[ \t]+(\S.*)$/m.exec(body)?.[1] ?? (fault ? undefined : /\S.*/.exec(withoutActingAsLine(body))?.[0]);
}

const PRIORITY_WORDS = new Map<string, Priority>(
  Object.entries({
    P0: "P0",
    URGENT: "P0",
    CRITICAL: "P0",
    P1: "P1",
    HIGH: "P1",
    P3: "P3",
    LOW: "P3",
  } as const),
);

function parseTask(raw: RawEnvelope): TaskEnvelope {
  const { fields } = raw;
  const common = parseCommon(raw);
  // The copy drops the spare room that `filter` leaves.
  const transitions = asList(fields.transitions)
    .map((event) => (isFields(event) ? parseTransition(event, isVersion4(fields)) : null))
    .filter((move) => move !== null)
    .slice();
  const contract = isFields(fields.evidence) ? contractSchema.safeParse(withLowerCaseKeys(fields.evidence)) : null;
  return extended(common, {
    type: "TASK",
    stage: raw.place.stage ?? "inbox",
    misplaced: raw.place.stage === null,
    priority: PRIORITY_WORDS.get(text(fields, "priority")?.toUpperCase() ?? "") ?? "P2",
    parent: referenceIn(fields, ["parent", "parent_task", "parent_task_id", "branch_of"]),
    createdAt: transitions.find((move) => move.from === null)?.at ?? common.createdAt,
    transitions,
    contract: contract?.data ?? null,
    after: texts(fields.depends_on).flatMap((name) => taskNameIn(name) ?? []),
    fault: common.fault ?? (contract?.error ? describeFaults(contract.error, "evidence") : null),
    ...(isVersion4(fields) && { v4: parseTask4(raw) }),
  });
}

function parseTransition(fields: Fields, isEvent4: boolean): Transition | null {
  const to = text(fields, "to")?.toLowerCase();
  if (!to) return null;
  const move: Transition = {
    at: time(fields, "at"),
    from: intern(text(fields, "from")),
    to: intern(to),
    by: intern(text(fields, "by")),
  };
  if (isEvent4) move.v4 = parseEvent4(fields);
  return move;
}

/** Every key by which real reports name their task, the most exact first. */
const REPORT_LINKS = [
  "subject_ref",
  "source_task_id",
  "ref_task",
  "task_id",
  "task_ref",
  "related_task",
  "in_reply_to",
  "references",
  "parent",
  "related",
];

function parseReport(raw: RawEnvelope): ReportEnvelope {
  const { fields, body } = raw;
  const commits = [...texts(fields.commit), ...texts(fields.commits)];
  const tests = text(fields, "tests");
  // A report that leads with another document is a digest, and answers no single task.
  const namesNothing = REPORT_LINKS.every((key) => text(fields, key) === null);
  const [mentioned, ...others] = namesNothing ? taskIdsIn(body) : [];
  return extended(parseCommon(raw), {
    type: "REPORT",
    status: raw.fault ? "unknown" : parseStatus(text(fields, "result", "status")),
    task: referenceIn(fields, REPORT_LINKS),
    hints: {
      thread: namesNothing ? text(fields, "thread_key") : null,
      body: mentioned && others.length === 0 ? mentioned : null,
    },
    commits: commits.length > 0 ? commits : hashesAfterTheWordCommit(body),
    commitsInProse: commits.length === 0,
    tests: tests && /^\d+$/.test(tests) ? Number(tests) : null,
    ...(isVersion4(fields) && { v4: parseReport4(raw) }),
  });
}

function parseStatus(written: string | null): ReportStatus {
  const word = written?.toLowerCase().replace(/[ -]/, "_") ?? "done";
  if (["done", "completed", "closed", "accepted"].includes(word)) return "done";
  return word === "blocked" || word === "in_progress" || word === "aborted" || word === "overridden" ? word : "unknown";
}

function hashesAfterTheWordCommit(body: string): string[] {
  const found = body.matchAll(/\bcommit(?: hash| id| sha)?[\s:：`*_([]{1,8}([0-9a-f]{7,64})\b/gi);
  return [...new Set([...found].flatMap(([, hash]) => hash ?? []))];
}

function parseIssue(raw: RawEnvelope): IssueEnvelope {
  const { fields } = raw;
  const open = !raw.place.archived && !/^(closed|resolved)$/i.test(text(fields, "status") ?? "");
  const reopenedAt = time(fields, "reopened_at");
  return extended(parseCommon(raw), {
    type: "ISSUE",
    severity: text(fields, "severity")?.toLowerCase() ?? "unknown",
    open,
    closing: open
      ? null
      : { by: text(fields, "closed_by"), at: time(fields, "closed_at"), resolution: text(fields, "resolution") },
    ...(reopenedAt && {
      reopening: { by: text(fields, "reopened_by"), at: reopenedAt, reason: text(fields, "reopened_for") },
    }),
    task: referenceIn(fields, ["subject_ref", "task_id", "source_task"]),
  });
}

function parseReview(raw: RawEnvelope): ReviewEnvelope {
  // FCoP's own tool answers a review by adding this key, which is no edit of ours.
  const { human_approval: approval, ...fields } = raw.fields;
  const isNewer = isFields(fields.holdpoint) && Number(text(fields.holdpoint, "version")) > RECORD_VERSION;
  return extended(parseCommon(raw), {
    type: "REVIEW",
    task: referenceIn(fields, ["subject_ref", "task_id", "subject_id"]),
    decision: text(fields, "decision")?.toLowerCase() ?? "unknown",
    rationale: text(fields, "rationale") ?? raw.body.trim(),
    humanApproval: isFields(approval)
      ? { approver: text(approval, "approver") ?? "unknown", decision: text(approval, "decision") ?? "unknown" }
      : null,
    record: judgmentRecordSchema.safeParse(fields.holdpoint).data ?? null,
    digest: hashValue({ fields, body: raw.body.trim() }),
    fault: isNewer ? "A newer Holdpoint wrote this judgment. Upgrade to read it" : raw.fault,
    ...(isVersion4(fields) && { v4: parseReview4(raw) }),
  });
}

function referenceIn(fields: Fields, keys: readonly string[]): TaskReference | null {
  for (const via of keys) {
    const written = text(fields, via);
    const name = written && taskNameIn(written);
    if (name) return { name, via };
  }
  return null;
}

const MAX_INTERNED = 1000;
const interned = new Map<string, string>();

/** The one copy of a word that thousands of files repeat, such as a stage or a seat. */
function intern<Word extends string | null>(word: Word): Word {
  if (word === null) return word;
  const known = interned.get(word);
  if (known === undefined && interned.size < MAX_INTERNED) interned.set(word, word);
  return (known ?? word) as Word;
}
