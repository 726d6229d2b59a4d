// Reads the tasks that the first screen left out, a slice at a time, so that a live change never waits long and little
// is held at once.
import { setImmediate as giveWay, setTimeout as sleep } from "node:timers/promises";
import { recordedWorks } from "@/server/landing/recorded-work";
import type { Project } from "@/server/store/project";
import type { Place } from "./earlier-tasks";
import type { LiveCards } from "./live-cards";
import type { LiveEvidence } from "./live-evidence";
import type { LiveSnapshot } from "./live-snapshot";

/** The page that was opened with the server loads first. */
const HEAD_START_MS = 1500;
const SLICE = 100;
const SHELVED_EVERY = 4 * SLICE;

interface Live {
  project: Project;
  cards: LiveCards;
  evidence: LiveEvidence;
  snapshot: LiveSnapshot;
  signal: AbortSignal;
}

/** It never fails. Follow it with a whole read, which meets and shows whatever went wrong. */
export async function catchUp(earlier: ReadonlyMap<string, Place>, live: Live): Promise<void> {
  const { project, cards, evidence, snapshot, signal } = live;
  const paths = [...earlier.keys()];
  const isWaiting = (path: string): boolean => earlier.get(path) === "inbox";
  const showSlice = (slice: string[]): Promise<void> => show(slice, live);
  cards.holdBack(earlier);
  evidence.shown = () => cards.all.map(({ name }) => name);
  try {
    await sleep(HEAD_START_MS, null, { signal });
    await inSlices(paths.filter(isWaiting), showSlice, live);
    // What is on main comes before the past, so that each card is made once.
    const { ledger } = project.workspace;
    await inSlices(ledger.tasks(), (names) => recordedWorks(ledger, names), live);
    await evidence.coverAll();
    await inSlices(
      paths.filter((path) => !isWaiting(path)),
      showSlice,
      live,
    );
    await readTheRest(live);
    project.shelve();
  } catch {
    cards.release(paths);
    evidence.shown = null;
    snapshot.audit.touchAll(project.workspace);
  }
  evidence.invalidate();
}

export async function readTheRest({ project, snapshot }: Pick<Live, "project" | "snapshot">): Promise<void> {
  await project.read();
  snapshot.audit.touchOrphans(project.workspace);
}

async function show(paths: string[], { project, cards, snapshot }: Live): Promise<void> {
  const { envelopes } = project.workspace;
  for (const task of paths.map((path) => envelopes.at(path))) {
    if (task?.type !== "TASK") continue;
    envelopes.findReports(task);
    envelopes.findReviews(task);
  }
  // What those questions read is taken in before the cards are made, so that each is made once.
  await project.read([]);
  cards.release(paths);
  snapshot.publish(new Set());
  snapshot.audit.settle(project.workspace);
}

async function inSlices(items: string[], work: (slice: string[]) => unknown, { project, signal }: Live): Promise<void> {
  for (let first = 0; first < items.length; first += SLICE) {
    await work(items.slice(first, first + SLICE));
    if (first % SHELVED_EVERY === 0) project.shelve();
    await giveWay(null, { signal });
  }
}
