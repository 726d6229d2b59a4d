import { byTime, type StreamEvent } from "@/lib/activity/event";
import { ownEventOf, streamEventOf, summaryOf } from "@/lib/activity/stream";
import { groupedBy } from "@/lib/lists";
import { docketOf } from "@/lib/needs/docket";
import { seatsOf } from "@/lib/seats/roster";
import { ADMIN, roleOf } from "@/lib/seats/seat";
import { cardOf } from "@/lib/workspace/card";
import { cardListOf } from "@/lib/workspace/card-list";
import { dossierOf } from "@/lib/workspace/dossier";
import { RECENT_EVENTS, type WorkspaceState } from "@/lib/workspace/state";
import { unwitnessedEvents } from "@/lib/workspace/timeline";
import type { Workspace } from "@/lib/workspace/workspace";
import { laneOf, type Mark, markOf } from "./marks";
import { pastAssessment } from "./past-evidence";
import type { Recording } from "./recording";
import { Chronology, endOf, workspaceAt } from "./rewind";

/** A workspace at one past moment. */
export interface Past {
  at: string;
  recording: Recording;
  workspace: Workspace;
  /** Everything up to then, oldest first. */
  stream: StreamEvent[];
  state: WorkspaceState;
}

export interface Lane {
  name: string;
  /** When it did anything. */
  times: string[];
}

/** A recording with its timeline. Any moment of it goes through the derivations that make the live page. */
export class Replay {
  readonly recording: Recording;
  /** Every time at which something changed, oldest first. */
  readonly moments: string[];
  readonly marks: Mark[];
  readonly lanes: Lane[];
  readonly #chronology: Chronology;

  constructor(recording: Recording) {
    const { from, to, team, envelopes, events } = recording;
    this.recording = recording;
    this.#chronology = new Chronology(recording);
    const isInSpan = (at: string): boolean => from <= at && at <= to;
    const stream = streamOf(workspaceAt(recording, this.#chronology, to)).filter(({ at }) => isInSpan(at));
    const created = envelopes.map((envelope) => this.#chronology.createdAt(envelope));
    this.moments = [...new Set([...stream.map(({ at }) => at), ...events.map(endOf), ...created])]
      .filter(isInSpan)
      .sort();
    this.marks = stream
      .flatMap((event) => markOf(event, event.kind === "shell" ? endOf(event) : event.at) ?? [])
      .sort(byTime);

    const order = [ADMIN, ...team.roles];
    const rank = (name: string): number => (order.includes(roleOf(name)) ? order.indexOf(roleOf(name)) : order.length);
    this.lanes = [...groupedBy(stream, laneOf)]
      .map(([name, lane]) => ({ name, times: lane.map(({ at }) => at) }))
      .sort((a, b) => rank(a.name) - rank(b.name) || a.name.localeCompare(b.name));
  }

  at(at: string): Past {
    const { recording } = this;
    const workspace = workspaceAt(recording, this.#chronology, at);
    const stream = streamOf(workspace);
    const cards = workspace.envelopes.all("TASK").map((task) => {
      const dossier = dossierOf(task, workspace);
      const isOpen = task.stage === "active" || task.stage === "review";
      return cardOf(dossier, isOpen ? pastAssessment(dossier).evidence : null, workspace);
    });
    const state: WorkspaceState = {
      info: { ...recording.info, readOnly: "This is the past, so nothing can be done here." },
      ...cardListOf(cards),
      seats: seatsOf(workspace),
      problems: [],
      docket: docketOf(workspace),
      sharedFiles: "",
      activity: stream.slice(-RECENT_EVENTS).map(summaryOf),
    };
    return { at, recording, workspace, stream, state };
  }
}

function streamOf(workspace: Workspace): StreamEvent[] {
  const { ledger, activity, envelopes } = workspace;
  return [
    ...ledger.entries.map(ownEventOf),
    ...activity.all().map((event) => streamEventOf(event, ledger)),
    ...envelopes.all("TASK").flatMap((task) => unwitnessedEvents(dossierOf(task, workspace), workspace)),
  ].sort(byTime);
}
