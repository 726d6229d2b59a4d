import { type Handoff, handoffId, type Letter, standInName, type Thread } from "@/lib/handoffs/handoff";
import { headingOf } from "@/lib/handoffs/heading";
import { isPartyTo, threadsOf, unreadIn, withoutBodies } from "@/lib/handoffs/threads";
import { entriesOf } from "@/lib/ledger/entry";
import type { Finding } from "@/lib/scan/finding";
import { ADMIN } from "@/lib/seats/seat";
import { digestOf } from "@/lib/text/digest";
import type { Workspace } from "@/lib/workspace/workspace";
import { scanText } from "@/server/scan/scan";
import { splitFrontMatter } from "@/server/store/front-matter";
import { HandoffFolder } from "./folder";

interface Place {
  root: string;
  workspace: Workspace;
}

/** Each project's findings, by denylist and text, so that a server scans only what has changed. */
const scanned = new WeakMap<Place, Map<string, Finding[]>>();

/** Every thread, newest first. All of it has passed today's scan, or is withheld. */
export async function readThreads(project: Place): Promise<Thread<Letter>[]> {
  const letters = await readLetters(project);
  return threadsOf(letters, new HandoffFolder(project.root).statusText(), project.workspace.ledger);
}

export async function liveThreadsFor(seat: string, project: Place): Promise<Thread[]> {
  const threads = await readThreads(project);
  return threads.filter((thread) => thread.status === "LIVE" && isPartyTo(thread, seat)).map(withoutBodies);
}

export async function unreadHandoffsFor(seat: string, project: Place): Promise<Handoff[]> {
  return (await readThreads(project)).flatMap((thread) => unreadIn(withoutBodies(thread), seat));
}

async function readLetters(project: Place): Promise<Letter[]> {
  const { settings, ledger, team } = project.workspace;
  const seats = [ADMIN, ...team.roles, ...ledger.holders.keys()];
  const filed = new Map(entriesOf("handoff_sent", ledger.entries).map(({ handoff, digest }) => [handoff, digest]));
  const earlier = scanned.get(project);
  const current = new Map<string, Finding[]>();
  const scan = async (text: string): Promise<Finding[]> => {
    const key = digestOf([settings.denylist, text]);
    const findings = earlier?.get(key) ?? (await scanText(text, settings));
    current.set(key, findings);
    return findings;
  };

  const letters: Letter[] = [];
  for (const { name, text, modified, fault: unread } of new HandoffFolder(project.root).files()) {
    const { fields, body, fault } = splitFrontMatter(text);
    const heading = headingOf({ name, fields, body, modified }, seats);
    if (!heading) continue;
    const id = handoffId(name);
    const origin = filed.has(id) ? (filed.get(id) === digestOf(text) ? "filed" : "edited") : "by_hand";
    const inText = await scan(text);
    const inHeading = await scan([name, heading.topic, heading.from, heading.to].join("\n"));
    const findings = inText.length > 0 ? inText : inHeading.map(({ rule }) => placedInName(rule));
    const letter: Letter = { id, name, ...heading, origin, findings, fault: unread ?? fault, body };
    const shown = findings.length > 0 ? { ...letter, body: null, fault: null } : letter;
    letters.push(inHeading.length > 0 ? withoutHeading(shown, seats) : shown);
  }
  scanned.set(project, current);
  return letters;
}

function placedInName(rule: string): Finding {
  return { line: 1, column: 1, rule: `${rule}, in the file's name` };
}

function withoutHeading(letter: Letter, seats: readonly string[]): Letter {
  const known = (seat: string): string => (seats.includes(seat) ? seat : "UNKNOWN");
  const { id, from, to } = letter;
  return { ...letter, name: standInName(id), topic: "(topic withheld)", from: known(from), to: known(to) };
}
