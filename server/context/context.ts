import { randomUUID } from "node:crypto";
import { type Actor, type Caller, seatRole } from "@/lib/base/actor";
import { findEnvelope } from "@/lib/fcop/find";
import { findVerification } from "@/lib/judgments/verification";
import { LEDGER_VERSION, type LedgerFact, type Stamp } from "@/lib/ledger/entry";
import { type TaskFacts, gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Audit } from "@/lib/views/health/audit";
import { toTask } from "@/lib/views/tasks/derive";
import type { Task } from "@/lib/views/tasks/views";
import type { Observer } from "@/server/evidence/observer";
import type { Signature } from "@/server/fcop/format";
import type { Step } from "@/server/fcop/steps";
import { flagNews } from "@/server/store/news-flags";
import type { Project } from "@/server/store/project";
import { maskFact } from "./mask-fact";

/** Who is calling, and from where. Each adapter makes its own. */
export interface Session {
  project: Project;
  observer: Observer;
  caller: Caller;
  /** The project's folder in the caller's git worktree. */
  worktree: string;
  /** What the caller's relative paths start from. */
  cwd: string;
  /** A watcher keeps the project current, so reading commands need not look at the disk. */
  watched?: boolean;
  /** The watcher's, once it covers the whole workspace. */
  audit?: () => Promise<Audit>;
  /** Why this session may not write, if so. */
  readOnly?: string | null;
  /** For long commands: ends them early, and takes their output as it comes. */
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
  /** Takes a few words on what the command is doing now. */
  onProgress?: (text: string) => void;
}

/** What a handler works with, once its caller is known to be allowed. */
export class Context {
  readonly session: Session;
  readonly actor: Actor;
  readonly observer: Observer;
  #now = new Date();

  constructor(session: Session, actor: Actor) {
    this.session = session;
    this.actor = actor;
    this.observer = session.observer.again();
  }

  get project(): Project {
    return this.session.project;
  }

  get workspace(): Workspace {
    return this.session.project.workspace;
  }

  /** The time of the next write. */
  get now(): Date {
    return this.#now;
  }

  signature(role = seatRole(this.actor.seat)): Signature {
    return { seat: this.actor.seat, role, at: this.#now };
  }

  taskFacts(wanted: string): TaskFacts {
    const { workspace } = this;
    return gatherTaskFacts(findEnvelope(workspace.envelopes, "TASK", wanted, workspace.ledger.retired), workspace);
  }

  /** For a write: the task as it stands once no other FCoP program can change it, or its verification. */
  async held(wanted: string): Promise<TaskFacts> {
    const seen = this.taskFacts(wanted);
    if (!this.project.format?.kernel) return seen;
    const verification = findVerification(seen, this.workspace);
    await this.project.hold(verification ? [seen.task, verification.task] : [seen.task]);
    return this.taskFacts(seen.copies.length > 0 ? wanted : seen.task.name);
  }

  task(wanted: string): Task {
    return toTask(this.taskFacts(wanted), this.workspace);
  }

  toEntry<Fact extends LedgerFact>(fact: Fact): Fact & Stamp {
    return { v: LEDGER_VERSION, id: randomUUID(), at: this.#now.toISOString(), by: this.actor, ...fact };
  }

  /** Records the facts and takes the steps, all or (until the next writer finishes them) none. */
  commit(facts: readonly LedgerFact[], steps: Step[] = []): void {
    const entries = facts.map((fact) => this.toEntry(maskFact(fact, [this.project.root, this.session.worktree])));
    // First, so that no judgment lacks its flag. A flag with no judgment costs one look.
    flagNews(this.project.root, entries, this.workspace.ledger);
    if (entries.length + steps.length > 0) this.project.commit(entries, steps);
    this.#now = new Date(Math.max(Date.now(), this.#now.getTime() + 1));
  }
}
