import { EventEmitter } from "node:events";
import fs from "node:fs";
import path from "node:path";
import type { AgentEvent } from "@/lib/activity/event";
import { Refusal } from "@/lib/base/refusal";
import type { Stage } from "@/lib/fcop/envelope";
import { DEFAULT_TEAM } from "@/lib/fcop/manifest";
import type { LedgerEntry } from "@/lib/ledger/entry";
import type { News, Problem, Workspace } from "@/lib/tasks/workspace";
import type { WorkspaceInfo } from "@/lib/views/tasks/views";
import type { EnvelopeWriter } from "@/server/fcop/format";
import type { Step } from "@/server/fcop/steps";
import { HeldLocks, whileReading, whileWriting } from "@/server/system/lock";
import { PENDING_FILE } from "@/server/system/paths";
import { ActivityReader } from "./activity-reader";
import { Backup } from "./backup";
import { refuseWiped } from "./backup-restore";
import { BackupUpkeep } from "./backup-upkeep";
import { type DetectedFormat, detectFormat, type Format } from "./detect-format";
import { EnvelopeReader, type Scope } from "./envelope-reader";
import { formerRoots, relocator } from "./former-roots";
import { HeldEvents } from "./held-events";
import { commit, finishPending, stepPaths } from "./journal";
import { CHECKPOINT_BYTES, LedgerReader } from "./ledger-reader";
import { secureOwnFolders } from "./own-folders";
import { noteNames, pastNames } from "./past-names";
import { type Configuration, SettingsReader } from "./settings-reader";

type Paths = Exclude<Scope, string>;

/** A project's workspace on disk: read incrementally, and written under the lock through the journal. */
export class Project extends EventEmitter<{ news: [News] }> {
  readonly root: string;
  /** Reading then writes no backup and no cache. */
  readonly looksOnly: boolean;
  /** Null without git. */
  readonly backup: Backup | null;
  readonly upkeep: BackupUpkeep | null;
  /** The latest `write` began by finishing one that was interrupted. */
  finishedWrite = false;
  /** Where the tasks now are whose interrupted FCoP 4 moves it finished. */
  finishedMoves: string[] = [];
  readonly #envelopes: EnvelopeReader;
  readonly #ledger: LedgerReader;
  readonly #events: HeldEvents;
  readonly #settings: SettingsReader;
  /** Set by whoever has asked git. */
  fates: Workspace["fates"];
  clashes: Workspace["clashes"];
  trunk: string | undefined;
  #detected: DetectedFormat = { format: null, team: DEFAULT_TEAM, faults: [] };
  #unfinished = false;
  readonly #locks = new HeldLocks();
  /** Tasks whose interrupted move could not be finished, each with the remedy. */
  #stuck = new Map<string, string>();

  /** `sheds` is for a process that lives on, and must not hold all that it ever read. */
  constructor(root: string, { sheds = false, looksOnly = false } = {}) {
    super();
    this.root = root;
    this.looksOnly = looksOnly;
    this.#envelopes = new EnvelopeReader(root, looksOnly ? Infinity : undefined);
    this.#envelopes.isLongLived = sheds;
    this.backup = Backup.of(root);
    this.upkeep = this.backup && new BackupUpkeep(this.backup, () => this.#ledger.ledger, looksOnly);
    const relocate = relocator(root, this.backup?.roots ?? formerRoots(root));
    this.#ledger = new LedgerReader(root, { relocate, savesAfter: looksOnly ? Infinity : CHECKPOINT_BYTES });
    const activity = new ActivityReader(root, (id) => this.#ledger.ledger.resolveAgent(id), relocate);
    this.#events = new HeldEvents(activity, () => this.workspace, sheds);
    this.#settings = new SettingsReader(root);
  }

  get workspace(): Workspace {
    return {
      team: this.#detected.team,
      settings: this.#settings.settings,
      envelopes: this.#envelopes.envelopes,
      ledger: this.#ledger.ledger,
      activity: this.#events.reader.activity,
      faults: this.#faults(),
      fates: this.fates,
      clashes: this.clashes,
      earlierEvents: this.#events.reader,
    };
  }

  get info(): WorkspaceInfo {
    const { format, team } = this.#detected;
    const { land, sessions } = this.#settings.settings;
    const isNewer = this.#ledger.isNewer || this.#settings.isNewer;
    const newer = isNewer ? "A newer Holdpoint has written here. Upgrade to go on." : null;
    return {
      name: path.basename(this.root),
      root: this.root,
      format: format?.name ?? null,
      readOnly: format && "readOnly" in format ? format.readOnly : newer,
      leader: team.leader,
      landsOn: land.into ?? this.trunk,
      hasSessions: sessions,
      needsProfile: format?.needsProfile,
    };
  }

  /** Events that are known only to this process. */
  get followed(): readonly AgentEvent[] {
    return this.#events.followed;
  }

  /** The workspace holds every event later than this. */
  get eventsHeldAfter(): string | null {
    return this.#events.reader.completeAfter;
  }

  /** Git, or someone, took the workspace away, and its backup still holds it. */
  get isWiped(): boolean {
    return Boolean(this.backup?.wiped.length);
  }

  get configuration(): Configuration {
    return this.#settings.configuration;
  }

  get format(): Format | null {
    return this.#detected.format;
  }

  get writer(): EnvelopeWriter {
    const { format } = this.#detected;
    if (format && "writer" in format) return format.writer;
    throw new Refusal("read_only", this.info.readOnly ?? "There is no workspace to write to.");
  }

  /** Brings the workspace up to date with the disk. Given `paths`, other envelopes are taken to be unchanged. */
  read(paths?: Paths): Promise<void> {
    return whileReading(this.root, () => {
      if (!paths) this.#envelopes.isLazy = false;
      this.#refresh(paths);
    });
  }

  /** Like `read`, for whoever is in a hurry to show the result, and then calls `backUp`. */
  glance(paths: Paths): Promise<void> {
    return whileReading(this.root, () => this.#refresh(paths, "later"));
  }

  backUp(): Promise<void> {
    return whileReading(this.root, () => this.#backUp("update"));
  }

  /**
   * Like `read`, but until the next whole one an envelope is read only once something asks for it.
   * `look` runs before any writer does, so what it asks for agrees with the ledger.
   */
  skim(look: (workspace: Workspace) => void): Promise<void> {
    return whileReading(this.root, () => {
      this.#envelopes.isLazy = true;
      this.#refresh();
      if (this.#detected.format) look(this.workspace);
      this.#takeCaughtUp();
    });
  }

  /** Runs `work` as the only writer, on a workspace that is current and has no write left unfinished. */
  async write<Result>(work: () => Promise<Result>, { recovers = false } = {}): Promise<Result> {
    // Before the lock is made, which would stand in the way of `git stash pop`.
    if (!recovers) refuseWiped(this.backup);
    return whileWriting(this.root, async () => {
      try {
        this.finishedMoves = [];
        secureOwnFolders(this.root);
        this.finishedWrite = !this.isWiped && (await finishPending(this.root, this.#locks, this.backup));
        this.#recoverAndRefresh();
        return await work();
      } catch (error) {
        // When an interrupted move is why a task is in two folders, its receipt has the better remedy.
        if (error instanceof Refusal && error.fcop === "STATE_AMBIGUOUS") {
          this.#refuseStuck([...this.#stuck.keys()].filter((name) => error.message.includes(name)));
        }
        throw error;
      } finally {
        this.#locks.release();
      }
    });
  }

  /** Only inside `write`. Keeps other FCoP programs from these tasks to its end, and reads what they did before. */
  async hold(tasks: readonly { name: string }[]): Promise<void> {
    const kernel = this.#detected.format?.kernel;
    if (!kernel || tasks.length === 0) return;
    const names = tasks.map(({ name }) => name);
    await kernel.hold(names, this.#locks);
    this.#recoverAndRefresh();
    this.#refuseStuck(names);
  }

  /** Takes in events from another program's log, and stores nothing. */
  follow(events: readonly AgentEvent[]): void {
    this.emit("news", { restarted: false, envelopes: [], entries: [], events: this.#events.follow(events) });
  }

  /** Only inside `write`. */
  commit(entries: LedgerEntry[], steps: Step[]): void {
    this.#refuseStuck(steps.flatMap((step) => (step.do === "transition" ? [step.receipt.task_id] : [])));
    refuseWiped(this.backup);
    if (!this.backup) noteNames(this.root, steps.flatMap(stepPaths));
    commit(this.root, entries, steps, this.#locks, this.backup);
    // The journal has copied a task's files itself, and the backup was compared as this write began.
    const isCopied = steps.length > 0 && entries.length > 0 && entries.every((entry) => "task" in entry);
    this.#refresh(steps.flatMap(stepPaths), isCopied ? "keep" : "update");
  }

  /** Only inside `write`, for files that were changed outside the journal. */
  reread(paths: Paths): void {
    this.#refresh(paths);
  }

  /** Only inside `write`, once files were restored: finishes what was interrupted before they went. */
  async resume(): Promise<void> {
    if (await finishPending(this.root, this.#locks, this.backup)) this.finishedWrite = true;
    this.#recoverAndRefresh();
  }

  /** After a `skim`, the tasks' files, read or not, each with its stage. */
  taskFiles(): Map<string, Stage | null> {
    return this.#envelopes.taskFiles();
  }

  /** Lets go of the files and entries of the past. Each is read again when it is asked for. */
  shelve(): void {
    const { envelopes, ledger } = this.workspace;
    const open = envelopes.listing().filter(({ isOpen, name }) => isOpen && !ledger.retired.has(name));
    // A write must see the latest of these, whether or not the watcher has.
    const inHand = new Set(open.flatMap(({ keys }) => keys));
    envelopes.shelve(({ type, keys }) => type !== "ISSUE" && !keys.some((key) => inHand.has(key)));
    ledger.forget();
  }

  #backUp(how: "update" | "keep"): void {
    const parsed = this.#envelopes.takeParsed();
    this.upkeep?.[how](parsed);
  }

  #takeCaughtUp(): void {
    const envelopes = this.#envelopes.takeCaughtUp();
    if (envelopes.length === 0) return;
    this.#backUp("keep");
    this.emit("news", { restarted: false, envelopes, entries: [], events: [] });
  }

  #recoverAndRefresh(): void {
    const { format } = detectFormat(this.root, this.#envelopes.envelopes);
    const stuck = format?.kernel?.recover(this.#locks, ({ target_path }) => this.finishedMoves.push(target_path));
    this.#stuck = stuck ?? new Map();
    this.#refresh("all but the shelved");
  }

  #refuseStuck(names: readonly string[]): void {
    const remedy = names.map((name) => this.#stuck.get(name)).find(Boolean);
    if (remedy) throw new Refusal("ambiguous", remedy, "RECOVERY_REQUIRED");
  }

  #refresh(paths: Scope = "all", backup: "update" | "keep" | "later" = "update"): void {
    const folder = this.#detected.format?.folder;
    this.#detected = detectFormat(this.root, this.#envelopes.envelopes, (series) =>
      pastNames(series, this.root, this.#ledger.ledger, this.backup),
    );
    const { format } = this.#detected;
    this.#unfinished = fs.existsSync(path.join(this.root, PENDING_FILE));
    const envelopes = this.#envelopes.refresh(format?.folder ?? null, format?.folder === folder ? paths : "all");
    const ledger = this.#ledger.refresh();
    this.#settings.refresh(this.#ledger.ledger.settingsText ?? "", this.#detected.team);
    if (backup !== "later") this.#backUp(backup);
    const restarted = ledger.restarted && "ledger and events";
    this.emit("news", this.#events.refresh({ restarted, envelopes, entries: ledger.entries }));
  }

  #faults(): Problem[] {
    const unlisted = [...this.#envelopes.unlisted].map(([folder, cause]): Problem => ({
      code: "unreadable",
      path: folder,
      cause,
      remedy: "Make the folder readable.",
    }));
    const unfinished: Problem = {
      code: "unfinished_write",
      path: PENDING_FILE,
      cause: "A command was stopped in the middle of a write",
      remedy: "`holdpoint doctor --repair` finishes it, as does any command that writes.",
    };
    return [
      ...(this.upkeep?.loss ? [this.upkeep.loss] : []),
      ...this.#detected.faults,
      ...this.#ledger.faults,
      ...this.#settings.faults,
      ...unlisted,
      ...(this.#unfinished ? [unfinished] : []),
    ];
  }
}
