import path from "node:path";
import * as z from "zod";
import { scriptsOf } from "@/lib/checks/scripts";
import type { Commit, ScriptChange } from "@/lib/evidence/work";
import { type Check, checkNamed } from "@/lib/settings/settings";
import { digestOf } from "@/lib/text/digest";
import { code } from "@/lib/text/words";
import type { Dossier } from "@/lib/workspace/dossier";
import { parseJson } from "@/server/store/json-lines";
import type { Objects } from "./objects";

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });

/** Where a task's own commits change what its checks run: a script file, or an entry in package.json. */
export async function scriptChangesOf(
  own: Commit[],
  { contract, settings }: Dossier,
  objects: Objects,
): Promise<ScriptChange[]> {
  const changes: ScriptChange[] = [];
  for (const name of contract?.checks ?? []) {
    const check = checkNamed(name, settings);
    for (const [what, now] of check ? await changesTo(check, own, objects) : []) {
      changes.push({ check: name, what, fingerprint: digestOf([what, now]).slice(0, 16) });
    }
  }
  return changes;
}

/** Each changed thing, with what it has become. A change that was taken back again is none. */
async function changesTo(
  { run, cwd }: Check,
  own: Commit[],
  objects: Objects,
): Promise<[what: string, now: unknown][]> {
  const [newest] = own;
  if (!newest) return [];
  const versionsOf = async (file: string): Promise<(string | undefined)[] | null> => {
    const touching = own.filter(({ changes }) => changes.some((change) => change.path === file));
    if (!touching[0]) return null;
    const [before] = await objects.commits(touching.at(-1)?.parents.slice(0, 1) ?? []);
    return [before && (await objects.files(before)).get(file), (await objects.files(touching[0])).get(file)];
  };
  const scriptsIn = async (blob: string | undefined): Promise<ReturnType<typeof scriptsOf>> => {
    const manifest = manifestSchema.safeParse(blob && parseJson(await objects.text(blob))).data;
    return scriptsOf(run, new Map(Object.entries(manifest?.scripts ?? {})));
  };

  const manifest = path.posix.join(cwd, "package.json");
  const [was, is] =
    (await versionsOf(manifest)) ?? Array<string | undefined>(2).fill((await objects.files(newest)).get(manifest));
  const [before, after] = [await scriptsIn(was), await scriptsIn(is)];
  const changes: [string, unknown][] = Object.keys({ ...before.entries, ...after.entries })
    .filter((name) => before.entries[name] !== after.entries[name])
    .map((name) => [`the script ${code(name)} in ${code(manifest)}`, after.entries[name]]);
  for (const file of new Set([...before.files, ...after.files].map((name) => path.posix.join(cwd, name)))) {
    const [old, current] = (await versionsOf(file)) ?? [];
    if (old !== current) changes.push([code(file), current]);
  }
  return changes;
}
