import { byTime, eventKey, type StreamEvent, pathsWritten } from "@/lib/activity/event";
import { lazy } from "@/lib/base/lazy";
import { groupedBy } from "@/lib/base/lists";

/** An agent that has been silent for this long is no longer at work. */
const AWAY_MS = 30 * 60_000;

/** Two or more agents had uncommitted edits in one file at the same time. */
export interface Collision {
  worktree: string;
  path: string;
  /** When the second agent first wrote. */
  at: string;
  /** In the order in which they began. */
  editors: Editor[];
  /** The commit that took the mixed edits, if one has. */
  committedAt: string | null;
}

interface Editor {
  agent: string;
  seat: string | null;
  /** Its first write and its last. */
  from: string;
  to: string;
  /** The keys of the events that wrote. */
  events: string[];
}

export interface FileCommit {
  worktree: string;
  at: string;
  paths: readonly string[];
}

/** When an agent left, by the time of an event at which it was there. */
type Departures = ReadonlyMap<string, number>;

/** Newest first. `events` are in time order. */
export function findCollisions(events: readonly StreamEvent[], commits: readonly FileCommit[]): Collision[] {
  const lives = lazy(
    () => new Map([...groupedBy(events, ({ agent }) => agent)].map(([agent, life]) => [agent, departuresIn(life)])),
  );
  const writes = events.flatMap((event) =>
    pathsWritten(event).map((path) => ({ worktree: event.worktree ?? "", path, event })),
  );
  const collisions: Collision[] = [];

  for (const ofFile of groupedBy(writes, ({ worktree, path }) => `${worktree}\0${path}`).values()) {
    const [first] = ofFile;
    if (!first || ofFile.every(({ event }) => event.agent === first.event.agent)) continue;
    const { worktree, path } = first;
    const ends = commits.filter((commit) => commit.worktree === worktree && commit.paths.includes(path)).sort(byTime);
    const stretches = groupedBy(
      ofFile.map(({ event }) => event),
      ({ at }) => ends.find((commit) => commit.at >= at)?.at ?? null,
    );
    for (const [committedAt, stretch] of stretches) {
      for (const editors of overlapping(listEditors(stretch), lives())) {
        if (editors[1]) collisions.push({ worktree, path, at: editors[1].from, editors, committedAt });
      }
    }
  }
  return collisions.sort(byTime).reverse();
}

function listEditors(writes: readonly StreamEvent[]): Editor[] {
  const editors = new Map<string, Editor>();
  for (const write of writes) {
    const { agent, seat, at } = write;
    const editor = editors.get(agent) ?? { agent, seat, from: at, to: at, events: [] };
    editor.to = at;
    editor.events.push(eventKey(write));
    editors.set(agent, editor);
  }
  return [...editors.values()];
}

/** Groups the editors who began while an earlier one was still at work. */
function overlapping(editors: readonly Editor[], lives: ReadonlyMap<string, Departures>): Editor[][] {
  const groups: Editor[][] = [];
  let busyUntil = -Infinity;
  for (const editor of editors) {
    if (Date.parse(editor.from) > busyUntil) groups.push([]);
    groups.at(-1)?.push(editor);
    busyUntil = Math.max(busyUntil, lives.get(editor.agent)?.get(editor.to) ?? -Infinity);
  }
  return groups;
}

/** From each of its events on, an agent is at work until its session ends or it falls silent. */
function departuresIn(life: readonly StreamEvent[]): Departures {
  const departures = new Map<string, number>();
  let next = Infinity;
  let left = Infinity;
  for (const { at, kind } of life.toReversed()) {
    const seen = Date.parse(at);
    if (kind === "session_end") left = seen;
    else if (next > seen + AWAY_MS) left = seen + AWAY_MS;
    departures.set(at, left);
    next = seen;
  }
  return departures;
}
