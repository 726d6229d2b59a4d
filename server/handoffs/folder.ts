import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/commands/refusal";
import { HANDOFF_FOLDER, STATUS_NAME, type Thread } from "@/lib/handoffs/handoff";
import { statusTextOf } from "@/lib/handoffs/status-file";
import { savedText } from "@/server/scan/saved-text";
import { entriesIn, ifPresent, publish, replace } from "@/server/store/files";

const OWNER_ONLY = 0o600;

/** `collab/handoffs/`. Its writes need the lock. */
export class HandoffFolder {
  readonly #path: string;

  constructor(root: string) {
    this.#path = path.join(root, HANDOFF_FOLDER);
  }

  names(): string[] {
    return entriesIn(this.#path).map(({ name }) => name);
  }

  /** Links are not followed, so nothing outside the folder is shown as a handoff. */
  files(): { name: string; text: string; modified: Date }[] {
    return entriesIn(this.#path)
      .filter((entry) => entry.isFile() && /^[^.].*\.md$/i.test(entry.name) && entry.name !== STATUS_NAME)
      .flatMap(({ name }) => {
        const file = path.join(this.#path, name);
        const read = ifPresent(() => ({ bytes: fs.readFileSync(file), modified: fs.statSync(file).mtime }));
        if (!read) return [];
        const text = savedText(read.bytes)
          .replace(/^\uFEFF/, "")
          .replace(/\r\n?/g, "\n");
        return { name, text, modified: read.modified };
      });
  }

  add(name: string, text: string): void {
    if (!publish(path.join(this.#path, name), text, OWNER_ONLY))
      throw new Refusal("exists", `${HANDOFF_FOLDER}/${name} has just appeared, and is not overwritten. Send again.`);
  }

  statusText(): string {
    return savedText(this.#statusBytes());
  }

  /** Rewriting a file in an unknown encoding would garble the notes in it. */
  checkStatusIsText(): void {
    try {
      savedText(this.#statusBytes(), { fatal: true });
    } catch {
      throw new Refusal("unreadable", `${HANDOFF_FOLDER}/${STATUS_NAME} is not UTF-8 text. Save it as UTF-8.`);
    }
  }

  writeStatus(threads: readonly Thread[]): void {
    this.checkStatusIsText();
    const saved = this.statusText();
    const text = statusTextOf(saved, threads);
    if (text !== saved) replace(path.join(this.#path, STATUS_NAME), text, OWNER_ONLY);
  }

  #statusBytes(): Buffer {
    return ifPresent(() => fs.readFileSync(path.join(this.#path, STATUS_NAME))) ?? Buffer.alloc(0);
  }
}
