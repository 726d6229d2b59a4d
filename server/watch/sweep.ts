import fs from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { holdsEnvelopes, WORKSPACE_FOLDERS } from "@/lib/fcop/folders";
import type { Project } from "@/server/store/project";

const SLICE = 200;
const PAUSE_MS = 10;

/** Looks at every envelope, as `project.read()` does, but a slice at a time, so that a live change never waits long. */
export async function sweep(project: Project, signal: AbortSignal): Promise<void> {
  const { envelopes, faults } = project.workspace;
  // Only a whole read finds that a folder cannot be listed, or can be again.
  const hasFault = faults.some(({ code }) => code === "unreadable");
  const listed = hasFault ? null : await filesIn(project.root).catch(() => null);
  if (!listed) return project.read();

  const seen = new Set<string>();
  for (let first = 0; first < listed.length; first += SLICE) {
    await sleep(PAUSE_MS);
    if (signal.aborted) return;
    const slice = listed.slice(first, first + SLICE);
    for (const file of slice) seen.add(file);
    await project.read(slice);
  }
  const unlisted = envelopes.listing().filter((envelope) => !seen.has(envelope.path));
  await project.read(unlisted.map((envelope) => envelope.path));
}

async function filesIn(root: string): Promise<string[]> {
  const under = async (folder: string, isTop: boolean): Promise<string[]> => {
    const entries = await fs.readdir(path.join(root, folder), { withFileTypes: true }).catch(noneIfAbsent);
    const folders = entries.filter(
      (entry) => entry.isDirectory() && !entry.name.startsWith(".") && (!isTop || holdsEnvelopes(entry.name)),
    );
    const deeper = await Promise.all(folders.map(({ name }) => under(`${folder}/${name}`, false)));
    return entries.map(({ name }) => `${folder}/${name}`).concat(...deeper);
  };
  return (await Promise.all(WORKSPACE_FOLDERS.map((folder) => under(folder, true)))).flat();
}

function noneIfAbsent(error: NodeJS.ErrnoException): never[] {
  if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
  throw error;
}
