import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import type { FSWatcher } from "chokidar";
import { byTime, type StreamEvent } from "@/lib/activity/event";
import { ownEventOf, streamEventOf, summaryOf } from "@/lib/activity/stream";
import { WORKSPACE_FOLDERS } from "@/lib/fcop/place";
import { docketOf, EMPTY_DOCKET } from "@/lib/needs/docket";
import { seatsOf } from "@/lib/seats/roster";
import { isEnvelopeEdit } from "@/lib/seats/senders";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { digestOf } from "@/lib/text/digest";
import type { ChangeBatch, Snapshot } from "@/lib/wire/messages";
import { cardOf } from "@/lib/workspace/card";
import { dossierOf } from "@/lib/workspace/dossier";
import { problemsOf } from "@/lib/workspace/problems";
import { applyChanges, type Change, RECENT_EVENTS } from "@/lib/workspace/state";
import type { Problem } from "@/lib/workspace/views";
import { Observer } from "@/server/git/observer";
import { isWithin, STATE_FOLDER } from "@/server/store/paths";
import { type News, Project } from "@/server/store/project";
import { coalesced } from "./coalesce";
import { LiveEvidence } from "./live-evidence";
import { LiveTranscripts } from "./live-transcripts";
import { SHARED_FOLDERS, sharedFilesRevision } from "./shared-files";
import { watchUnder } from "./watch-under";

const GATHER_MS = 4;
/** The kernel drops events without a word when its queue overflows, so everything is looked at now and then. */
const RESCAN_MS = 10_000;
/** Transcripts come and go outside the project, often before their folders exist, so they are polled. */
const TRANSCRIPTS_MS = 250;
const BURST = 500;

/** Watches one project, and turns what changes in it into small numbered changes. It writes nothing. */
export class LiveWorkspace extends EventEmitter<{ changes: [ChangeBatch] }> {
  readonly project: Project;
  readonly observer: Observer;
  /** Why the pages of this server may not write, if so. */
  readonly readOnly: string | null;
  #snapshot: Snapshot;
  readonly #evidence: LiveEvidence;
  readonly #schedule = coalesced(GATHER_MS, () => this.#update());
  /** Paths that the watcher named, or null when all must be looked at. */
  #dirtyPaths: Set<string> | null = null;
  readonly #dirtyCards = new Set<string>();
  #newEvents: StreamEvent[] = [];
  #isStreamRestarted = false;
  #filesChanged = true;
  #faults: Problem[] = [];
  #watcher?: FSWatcher;
  #timers: NodeJS.Timeout[] = [];

  private constructor(root: string, readOnly: string | null) {
    super();
    this.project = new Project(root, { sheds: true }).on("news", (news) => this.#take(news));
    this.observer = new Observer(root);
    this.readOnly = readOnly;
    this.#evidence = new LiveEvidence(this.project, this.observer, (name) => this.#touch(name));
    const seats = { seats: [], unbound: [], conflicts: [], requests: [] };
    const state = { info: this.project.info, tasks: {}, seats, problems: [], docket: EMPTY_DOCKET, activity: [] };
    this.#snapshot = { workspace: digestOf(root).slice(0, 12), seq: 0, state: { ...state, sharedFiles: "" } };
  }

  static async open(root: string, readOnly: string | null): Promise<LiveWorkspace> {
    const live = new LiveWorkspace(root, readOnly);
    const watched = [...WORKSPACE_FOLDERS, ...SHARED_FOLDERS, STATE_FOLDER, SETTINGS_FILE];
    live.#watcher = await watchUnder(root, watched, (path, isFolder) => {
      if (isFolder) live.#dirtyPaths = null;
      live.#dirtyPaths?.add(path);
      live.#schedule();
    });
    await live.#update();
    const transcripts = new LiveTranscripts(live.project);
    const following = setInterval(
      coalesced(0, async () => transcripts.poll()),
      TRANSCRIPTS_MS,
    ).unref();
    const rescanning = setInterval(() => {
      live.#dirtyPaths = null;
      live.#schedule();
      live.#evidence.resume();
    }, RESCAN_MS).unref();
    live.#timers = [following, rescanning];
    return live;
  }

  /** Once it resolves, nothing reads the project any more. */
  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await Promise.all([this.#watcher?.close(), this.#schedule.stop(), this.#evidence.close()]);
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  /** Notes what a read found, whether the watcher or a command made it. */
  #take({ restarted, envelopes, entries, events }: News): void {
    const { workspace } = this.project;
    const { ledger, activity } = workspace;
    const stream = [
      ...(restarted ? ledger.entries : entries).map(ownEventOf),
      ...(restarted ? activity.all() : events).map((event) => streamEventOf(event, ledger)),
    ];
    if (restarted) this.#newEvents = [];
    this.#isStreamRestarted ||= restarted;
    const affected = restarted
      ? workspace.envelopes.all("TASK")
      : envelopes.flatMap((envelope) => [envelope, ...workspace.envelopes.tasksAround(envelope)]);
    for (const { path } of affected) this.#dirtyCards.add(path);
    for (const task of new Set(stream.map((event) => event.task))) if (task) this.#touch(task);
    // A judgment may be what other tasks were waiting for.
    if (entries.some(({ type }) => type === "judgment")) {
      for (const { path, stage } of Object.values(this.#snapshot.state.tasks))
        if (stage === "inbox") this.#dirtyCards.add(path);
    }
    this.#newEvents = [...this.#newEvents, ...stream].sort(byTime).slice(-RECENT_EVENTS);
    this.#filesChanged ||= restarted || envelopes.length + entries.length > 0 || events.some(isEnvelopeEdit);

    // Who owns a commit or an edit depends on what every other task and agent is doing.
    const changesOwnership = events.some((event) => event.kind === "edit" || (event.kind === "shell" && event.commit));
    if (restarted || entries.length > 0 || changesOwnership) this.#evidence.invalidate();
    else if (affected.length > 0) this.#evidence.invalidate(affected.map(({ name }) => name));
    if (affected.length + stream.length > 0) this.#schedule();
  }

  #touch(task: string): void {
    for (const { path } of this.project.workspace.envelopes.tasksNamed(task)) this.#dirtyCards.add(path);
    this.#schedule();
  }

  async #update(): Promise<void> {
    const paths = this.#dirtyPaths;
    this.#dirtyPaths = new Set();
    if (paths?.size !== 0) await this.project.read(paths && paths.size < BURST ? paths : undefined);
    const changes = [...this.#cardChanges(), ...this.#otherChanges(), ...this.#sharedFileChanges(paths)];
    if (changes.length === 0) return;
    const { workspace, seq, state } = this.#snapshot;
    this.#snapshot = { workspace, seq: seq + 1, state: applyChanges(state, changes) };
    this.emit("changes", { workspace, seq: seq + 1, changes });
  }

  #cardChanges(): Change[] {
    const { workspace } = this.project;
    const shown = this.#snapshot.state.tasks;
    const paths = [...this.#dirtyCards];
    this.#dirtyCards.clear();
    return paths.flatMap((path): Change[] => {
      const envelope = workspace.envelopes.at(path);
      if (envelope?.type !== "TASK") return shown[path] ? [{ type: "task_removed", path }] : [];
      const dossier = dossierOf(envelope, workspace);
      const task = cardOf(dossier, this.#evidence.of(dossier), workspace);
      return isDeepStrictEqual(task, shown[path]) ? [] : [{ type: "task", task }];
    });
  }

  #sharedFileChanges(paths: ReadonlySet<string> | null): Change[] {
    if (paths && ![...paths].some((path) => SHARED_FOLDERS.some((folder) => isWithin(folder, path)))) return [];
    const revision = sharedFilesRevision(this.project.root);
    return revision === this.#snapshot.state.sharedFiles ? [] : [{ type: "shared_files", revision }];
  }

  #otherChanges(): Change[] {
    const { workspace } = this.project;
    const { state } = this.#snapshot;
    const info = { ...this.project.info, readOnly: this.readOnly ?? this.project.info.readOnly };
    const seats = seatsOf(workspace);
    const faultsChanged = !isDeepStrictEqual(workspace.faults, this.#faults);
    const problems = this.#filesChanged || faultsChanged ? problemsOf(workspace) : state.problems;
    const docket = this.#filesChanged ? docketOf(workspace) : state.docket;
    const events = this.#newEvents.map(summaryOf);
    this.#newEvents = [];
    this.#filesChanged = false;
    this.#faults = workspace.faults;

    const changes: Change[] = this.#isStreamRestarted ? [{ type: "events_cleared" }] : [];
    this.#isStreamRestarted = false;
    if (!isDeepStrictEqual(info, state.info)) changes.push({ type: "info", info });
    if (!isDeepStrictEqual(seats, state.seats)) changes.push({ type: "seats", seats });
    if (!isDeepStrictEqual(problems, state.problems)) changes.push({ type: "problems", problems });
    if (!isDeepStrictEqual(docket, state.docket)) changes.push({ type: "docket", docket });
    if (events.length > 0) changes.push({ type: "events", events });
    return changes;
  }
}
