import fs from "node:fs";
import path from "node:path";
import { MASK, secretsIn } from "@/lib/activity/secrets";
import { shortHash } from "@/lib/base/words";
import { idFromName } from "@/lib/fcop/names";
import { ABOUT, LEDGER, PACKAGE_VERSION, portableName } from "@/lib/history/packages/layout";
import { packageSummary } from "@/lib/history/packages/summary";
import type { Recording } from "@/lib/history/replay/recording";
import { filterEntries } from "@/lib/ledger/entry";
import { masked } from "@/server/store/secrets";
import { readText } from "@/server/system/files";
import type { Gathered } from "./gather";

const RECORDING_SLOT = '<script id="recording" type="application/json">';

/** A package's files by name, with secrets masked in each. */
export async function packageContents(
  { recording, tasks, notes: gaps }: Gathered,
  root: string,
): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  const maskedFiles: string[] = [];
  const notes = [...gaps];
  const add = async (file: string, content: string | Buffer, escaped: string[] = []): Promise<void> => {
    const name = portableName(file);
    const text = content.toString();
    const clean = await masked(
      escaped.reduce((rest, secret) => rest.replaceAll(secret, MASK), text),
      root,
    );
    if (clean !== text) maskedFiles.push(name);
    files.set(name, Buffer.from(clean === text ? content : clean));
  };

  for (const envelope of recording.envelopes) {
    const { path: file, fault, body } = envelope;
    // One that has a fault and no text is a link, or too large, or was refused to us.
    if (!fault || body) await add(file, fs.readFileSync(path.join(root, file)), findEscapedSecrets(envelope));
    else notes.push(`${file} is left out: ${fault}.`);
  }
  for (const { task, name, run } of filterEntries("check", recording.entries)) {
    const output = recording.outputs[run];
    if (output === undefined) notes.push(`The output of run ${run} is left out.`);
    else await add(`checks/${idFromName(task)}-${path.basename(`${name}-${run}`)}.log`, output);
  }
  for (const [task, commits] of Object.entries(recording.diffs)) {
    for (const [index, { hash, at, subject, patches }] of commits.toReversed().entries()) {
      const name = `commits/${idFromName(task)}-${String(index + 1).padStart(3, "0")}-${shortHash(hash)}.patch`;
      await add(name, `Commit: ${hash}\nDate: ${at}\nSubject: ${subject}\n\n${Object.values(patches).join("")}`);
    }
  }
  notes.push(...maskedFiles.map((file) => `A secret is masked in ${file}.`));

  const { info, from, to } = recording;
  const about = {
    version: PACKAGE_VERSION,
    project: info.name,
    from,
    to,
    tasks: tasks.map(({ id }) => id),
    masked: maskedFiles,
  };
  const lines = (values: readonly unknown[]): Buffer =>
    Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
  // Masked before it is cut short and escaped, which could leave part of a secret unrecognisable.
  const clean = await masked(recording, root);
  const summary = packageSummary(clean, await masked(tasks, root), notes);
  return files
    .set(LEDGER, lines(clean.entries))
    .set("activity.jsonl", lines(clean.events))
    .set(ABOUT, Buffer.from(`${JSON.stringify(about, null, 2)}\n`))
    .set("SUMMARY.md", Buffer.from(summary))
    .set("replay.html", Buffer.from(fillViewer(clean)));
}

/** Front matter holds text with JSON's escapes, where the patterns miss a secret that follows `\n` or `\"`. */
function findEscapedSecrets(value: unknown): string[] {
  if (typeof value === "string") return secretsIn(value).map((secret) => JSON.stringify(secret).slice(1, -1));
  return typeof value === "object" && value ? Object.values(value).flatMap(findEscapedSecrets) : [];
}

function fillViewer(recording: Recording): string {
  const viewer = readText(path.join(import.meta.dirname, "viewer.html"));
  // With no `<`, no text can end the script element.
  const json = JSON.stringify(recording).replaceAll("<", "\\u003c");
  return viewer.replace(RECORDING_SLOT, () => RECORDING_SLOT + json);
}
