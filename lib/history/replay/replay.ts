import { byTime, type StreamEvent } from "@/lib/activity/event";
import { ADMIN, seatRole } from "@/lib/base/actor";
import { groupedBy } from "@/lib/base/lists";
import { listSeats } from "@/lib/seats/list-seats";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { listOpenItems } from "@/lib/views/needs/rules/open-items";
import { RECENT_EVENTS, type WorkspaceState } from "@/lib/views/state";
import { entryEvent, toStreamEvent, shortenEvent } from "@/lib/views/stream/stream";
import { unwitnessedEvents } from "@/lib/views/stream/unwitnessed";
import { withBoardChecks } from "@/lib/views/tasks/board-checks";
import { toCard } from "@/lib/views/tasks/card";
import { toCardList } from "@/lib/views/tasks/card-list";
import { laneName, type Mark, toMark } from "./marks";
import { pastAssessment } from "./past-evidence";
import type { Recording } from "./recording";
import { Chronology, endTime, workspaceAt } from "./rewind";

/** A workspace at one past moment. */
export interface Past {
  at: string;
  recording: Recording;
  workspace: Workspace;
  /** Everything up to then, oldest first. */
  stream: StreamEvent[];
  state: WorkspaceState;
}

interface Lane {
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
    const stream = allEvents(workspaceAt(recording, this.#chronology, to)).filter(({ at }) => isInSpan(at));
    const created = envelopes.map((envelope) => this.#chronology.createdAt(envelope));
    const looks = Object.values(recording.work).flat();
    this.moments = [...new Set([...[...stream, ...looks].map(({ at }) => at), ...events.map(endTime), ...created])]
      .filter(isInSpan)
      .sort();
    this.marks = stream
      .flatMap((event) => toMark(event, event.kind === "shell" ? endTime(event) : event.at) ?? [])
      .sort(byTime);

    const order = [ADMIN, ...team.roles];
    const rank = (name: string): number =>
      order.includes(seatRole(name)) ? order.indexOf(seatRole(name)) : order.length;
    this.lanes = [...groupedBy(stream, laneName)]
      .map(([name, lane]) => ({ name, times: lane.map(({ at }) => at) }))
      .sort((a, b) => rank(a.name) - rank(b.name) || a.name.localeCompare(b.name));
  }

  at(at: string): Past {
    const { recording } = this;
    const workspace = workspaceAt(recording, this.#chronology, at);
    const stream = allEvents(workspace);
    const cards = workspace.envelopes.all("TASK").map((task) => {
      const taskFacts = gatherTaskFacts(task, workspace);
      const isOpen = task.stage === "active" || task.stage === "review";
      return toCard(taskFacts, isOpen ? pastAssessment(taskFacts, recording, at).evidence : null, workspace);
    });
    const state: WorkspaceState = {
      info: { ...recording.info, readOnly: "This is the past, so nothing can be done here." },
      ...toCardList(cards),
      seats: withBoardChecks(listSeats(workspace), cards),
      problems: [],
      openItems: listOpenItems(workspace),
      sharedFiles: "",
      activity: stream.slice(-RECENT_EVENTS).map(shortenEvent),
    };
    return { at, recording, workspace, stream, state };
  }
}

function allEvents(workspace: Workspace): StreamEvent[] {
  const { ledger, activity, envelopes } = workspace;
  return [
    ...ledger.entries.map(entryEvent),
    ...activity.all().map((event) => toStreamEvent(event, ledger)),
    ...envelopes.all("TASK").flatMap((task) => unwitnessedEvents(gatherTaskFacts(task, workspace), workspace)),
  ].sort(byTime);
}
