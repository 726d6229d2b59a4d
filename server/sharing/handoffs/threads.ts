import { ADMIN } from "@/lib/base/actor";
import { hashValue } from "@/lib/base/digest";
import { type Handoff, handoffId, type Letter, standInName, type Thread } from "@/lib/sharing/handoffs/handoff";
import { parseHeading } from "@/lib/sharing/handoffs/heading";
import { isPartyTo, buildThreads, unreadIn, withoutBodies } from "@/lib/sharing/handoffs/threads";
import type { ScanMatch } from "@/lib/sharing/scan/finding";
import type { Workspace } from "@/lib/tasks/workspace";
import { splitFrontMatter } from "@/server/fcop/front-matter";
import { scanText } from "@/server/sharing/scan/scan";
import { masked } from "@/server/store/secrets";
import { HandoffFolder } from "./folder";

interface ThreadSource {
  root: string;
  workspace: Workspace;
}

/** Each project's findings, by denylist and text, so that a server scans only what has changed. */
const scanned = new WeakMap<ThreadSource, Map<string, ScanMatch[]>>();

/** Every thread, newest first. All of it has passed today's scan, or is withheld. */
export async function readThreads(project: ThreadSource): Promise<Thread<Letter>[]> {
  const letters = await readLetters(project);
  return buildThreads(letters, new HandoffFolder(project.root).statusText(), project.workspace.ledger);
}

export async function liveThreadsFor(seat: string, project: ThreadSource): Promise<Thread[]> {
  const threads = await readThreads(project);
  return threads.filter((thread) => thread.status === "LIVE" && isPartyTo(thread, seat)).map(withoutBodies);
}

export async function unreadHandoffsFor(seat: string, project: ThreadSource): Promise<Handoff[]> {
  return (await readThreads(project)).flatMap((thread) => unreadIn(withoutBodies(thread), seat));
}

/** Makes each withheld file private, and masks the secrets in it. Needs the lock. */
export async function maskWithheld({ root, workspace }: ThreadSource): Promise<void> {
  const folder = new HandoffFolder(root);
  for (const { name, text } of folder.files()) {
    if ((await scanText(text, workspace.settings)).length === 0) continue;
    // Bytes that are not UTF-8 text would not survive being written back.
    const clean = /[\0\uFFFD]/.test(text) ? text : await masked(text, root);
    folder.makePrivate(name, clean === text ? null : clean);
  }
}

async function readLetters(project: ThreadSource): Promise<Letter[]> {
  const { settings, ledger, team } = project.workspace;
  const seats = [ADMIN, ...team.roles, ...ledger.holders.keys()];
  const filed = new Map(ledger.ofType("handoff_sent").map(({ handoff, digest }) => [handoff, digest]));
  const earlier = scanned.get(project);
  const current = new Map<string, ScanMatch[]>();
  const scan = async (text: string): Promise<ScanMatch[]> => {
    const key = hashValue([settings.denylist, text]);
    const findings = earlier?.get(key) ?? (await scanText(text, settings));
    current.set(key, findings);
    return findings;
  };

  const letters: Letter[] = [];
  for (const { name, text, modified, fault: unread } of new HandoffFolder(project.root).files()) {
    const { fields, body, fault } = splitFrontMatter(text);
    const heading = parseHeading({ name, fields, body, modified }, seats);
    if (!heading) continue;
    const id = handoffId(name);
    const origin = filed.has(id) ? (filed.get(id) === hashValue(text) ? "filed" : "edited") : "by_hand";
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

function placedInName(rule: string): ScanMatch {
  return { line: 1, column: 1, rule: `${rule}, in the file's name` };
}

function withoutHeading(letter: Letter, seats: readonly string[]): Letter {
  const known = (seat: string): string => (seats.includes(seat) ? seat : "UNKNOWN");
  const { id, from, to } = letter;
  return { ...letter, name: standInName(id), topic: "(topic withheld)", from: known(from), to: known(to) };
}
