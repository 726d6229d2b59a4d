import fs from "node:fs";
import { temporaryFolder } from "./places";
import type { Sandbox } from "./sandbox";

/** The program tells ages, so a copy must still read as just made. */
const FRESH_MS = 20_000;

const templates = new Map<string, { folder: string; madeAt: number }>();

/** Fills an empty project by `build`, or with a copy of what `build` lately made under the same key. */
export async function fromTemplate(sandbox: Sandbox, key: unknown, build: () => Promise<unknown>) {
  const name = JSON.stringify(key);
  const known = templates.get(name);
  if (known && Date.now() - known.madeAt < FRESH_MS) return fs.cpSync(known.folder, sandbox.root, { recursive: true });

  await build();
  const folder = known?.folder ?? temporaryFolder();
  fs.rmSync(folder, { recursive: true });
  fs.cpSync(sandbox.root, folder, { recursive: true });
  templates.set(name, { folder, madeAt: Date.now() });
  for (const file of fs.readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    // To the backup's index, a copy is a project that has moved.
    if (file.endsWith("backup/index.json")) continue;
    if (fs.statSync(`${folder}/${file}`).isFile() && fs.readFileSync(`${folder}/${file}`).includes(sandbox.base))
      throw new Error(`${file} holds the path of its project, so a copy of it would point at another test's.`);
  }
}

export function removeTemplates() {
  for (const { folder } of templates.values()) fs.rmSync(folder, { recursive: true });
  templates.clear();
}
