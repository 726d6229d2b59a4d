import fs from "node:fs";
import path from "node:path";
import { hashValue } from "@/lib/base/digest";
import { Refusal } from "@/lib/base/refusal";
import { errorMessage } from "@/lib/base/words";
import type { Settings } from "@/lib/settings/settings";
import { tidyPath } from "@/lib/sharing/quarantine/destination";
import { type Draft, parseLabel, NO_LABEL, QUARANTINE_FOLDER } from "@/lib/sharing/quarantine/draft";
import { describeMatches } from "@/lib/sharing/scan/finding";
import { splitFrontMatter } from "@/server/fcop/front-matter";
import { scanText } from "@/server/sharing/scan/scan";
import { entriesIn, exactText, ifPresent } from "@/server/system/files";
import { relativePath } from "@/server/system/paths";

const MAX_BYTES = 2 ** 20;

export interface OpenDraft {
  draft: Draft;
  /** Exactly what was scanned. Null where the draft has an obstacle. */
  text: string | null;
}

/** By name, which puts the oldest first. */
export async function draftsIn(root: string, settings: Settings): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const file of draftPaths(root)) drafts.push((await openDraft(root, file, settings)).draft);
  return drafts;
}

/** Only what the tray lists can be found, so no name leads out of it. */
export function findDraft(root: string, cwd: string, wanted: string): string {
  const typed = tidyPath(wanted);
  const inTray = `${QUARANTINE_FOLDER}/${typed}`;
  const paths = draftPaths(root);
  const found = [wanted, typed, relativePath(root, path.resolve(cwd, wanted)), inTray, `${inTray}.md`].find((file) =>
    paths.includes(file),
  );
  if (found) return found;
  throw new Refusal("not_found", `No draft in ${QUARANTINE_FOLDER}/ is ${wanted}. \`holdpoint triage\` lists them.`);
}

export async function openDraft(root: string, file: string, settings: Settings): Promise<OpenDraft> {
  const bare: Draft = { path: file, ...NO_LABEL, digest: null, findings: [], obstacle: null };
  let text: string;
  try {
    text = draftText(path.join(root, file));
  } catch (error) {
    return { draft: { ...bare, obstacle: errorMessage(error) }, text: null };
  }
  const digest = hashValue(text);
  const findings = await scanText(text, settings, path.basename(file));
  if (findings.length > 0) {
    const obstacle = `The scan found something at ${describeMatches(findings)}`;
    return { draft: { ...bare, digest, findings, obstacle }, text: null };
  }
  const { fields, fault } = splitFrontMatter(text);
  return { draft: { ...bare, ...parseLabel(fields, fault), digest }, text };
}

export function draftPaths(root: string): string[] {
  if (ifPresent(() => fs.lstatSync(path.join(root, QUARANTINE_FOLDER)))?.isDirectory() === false) {
    throw new Refusal("unreadable", `${QUARANTINE_FOLDER} is a link or a file. Put a real folder in its place.`);
  }
  const filesIn = (folder: string): string[] =>
    entriesIn(path.join(root, folder))
      .filter(({ name }) => !name.startsWith("."))
      .flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`));
  return filesIn(QUARANTINE_FOLDER).sort();
}

function draftText(file: string): string {
  const stats = fs.lstatSync(file);
  if (!stats.isFile()) throw new Error("It is a link or a special file, so it is not read");
  if (stats.size > MAX_BYTES) throw new Error("It is over 1 MB, so it is not scanned");
  return exactText(fs.readFileSync(file));
}
