import { randomUUID } from "node:crypto";
import type { CommandName, ParsedInputOf, ResultOf } from "@/lib/commands/table";
import { findEnvelope } from "@/lib/fcop/find";
import { verificationOf } from "@/lib/judgments/verification";
import { LEDGER_VERSION, type LedgerFact, type Stamp } from "@/lib/ledger/entry";
import { type Actor, type Caller, roleOf } from "@/lib/seats/seat";
import { taskOf } from "@/lib/workspace/derive";
import { type Dossier, dossierOf } from "@/lib/workspace/dossier";
import type { Task } from "@/lib/workspace/views";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Observer } from "@/server/git/observer";
import type { Signature } from "@/server/store/format";
import type { Step } from "@/server/store/journal";
import type { Project } from "@/server/store/project";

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
  /** Why this session may not write, if so. */
  readOnly?: string | null;
  /** For long commands: ends them early, and takes their output as it comes. */
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
}

export type Handlers<Name extends CommandName> = {
  [Each in Name]: (input: ParsedInputOf<Each>, context: Context) => ResultOf<Each> | Promise<ResultOf<Each>>;
};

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

  signature(role = roleOf(this.actor.seat)): Signature {
    return { seat: this.actor.seat, role, at: this.#now };
  }

  dossier(wanted: string): Dossier {
    const { workspace } = this;
    return dossierOf(findEnvelope(workspace.envelopes, "TASK", wanted), workspace);
  }

  /** For a write: the task as it stands once no other FCoP program can change it, or its verification. */
  async held(wanted: string): Promise<Dossier> {
    const seen = this.dossier(wanted);
    if (!this.project.format?.kernel) return seen;
    const verification = verificationOf(seen, this.workspace);
    await this.project.hold(verification ? [seen.task, verification.task] : [seen.task]);
    return this.dossier(seen.copies.length > 0 ? wanted : seen.task.name);
  }

  task(wanted: string): Task {
    return taskOf(this.dossier(wanted), this.workspace);
  }

  entryOf<Fact extends LedgerFact>(fact: Fact): Fact & Stamp {
    return { v: LEDGER_VERSION, id: randomUUID(), at: this.#now.toISOString(), by: this.actor, ...fact };
  }

  /** Records the facts and takes the steps, all or (until the next writer finishes them) none. */
  commit(facts: readonly LedgerFact[], steps: Step[] = []): void {
    const entries = facts.map((fact) => this.entryOf(fact));
    if (entries.length + steps.length > 0) this.project.commit(entries, steps);
    this.#now = new Date(Math.max(Date.now(), this.#now.getTime() + 1));
  }
}
