import fs from "node:fs";
import path from "node:path";
import { MAX_HANDOFF_BYTES } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import { HANDOFF_FOLDER, STATUS_NAME, type Thread } from "@/lib/sharing/handoffs/handoff";
import { renderStatusFile } from "@/lib/sharing/handoffs/status-file";
import {
  entriesIn,
  exactText,
  ifPresent,
  leadsOut,
  publish,
  readText,
  replace,
  sizeFault,
} from "@/server/system/files";

const OWNER_ONLY = 0o600;

/** `collab/handoffs/`. Its writes need the lock. */
export class HandoffFolder {
  readonly #path: string;
  /** The folder or its status file, if a link takes it out of the project. Nothing is then read or written. */
  readonly #stray: string | undefined;

  constructor(root: string) {
    this.#path = path.join(root, HANDOFF_FOLDER);
    this.#stray = [HANDOFF_FOLDER, `${HANDOFF_FOLDER}/${STATUS_NAME}`].find((file) => leadsOut(root, file));
  }

  checkIsInside(): void {
    if (this.#stray)
      throw new Refusal("unreadable", `${this.#stray} leads out of the project. Put a copy in place of the link.`);
  }

  names(): string[] {
    return entriesIn(this.#path).map(({ name }) => name);
  }

  /** Links are not followed, so nothing outside the folder is shown as a handoff. An oversized file is not read. */
  files(): { name: string; text: string; modified: Date; fault: string | null }[] {
    if (this.#stray) return [];
    return entriesIn(this.#path)
      .filter((entry) => entry.isFile() && /^[^.].*\.md$/i.test(entry.name) && entry.name !== STATUS_NAME)
      .flatMap(({ name }) => {
        const file = path.join(this.#path, name);
        const fault = sizeFault(file, MAX_HANDOFF_BYTES);
        const read = ifPresent(() => ({
          text: fault ? "" : readText(file).replace(/\r\n?/g, "\n"),
          modified: fs.statSync(file).mtime,
        }));
        return read ? { name, ...read, fault } : [];
      });
  }

  add(name: string, text: string): void {
    if (!publish(path.join(this.#path, name), text, OWNER_ONLY))
      throw new Refusal("exists", `${HANDOFF_FOLDER}/${name} has just appeared, and is not overwritten. Send again.`);
  }

  makePrivate(name: string, newText: string | null): void {
    const file = path.join(this.#path, name);
    if (newText !== null) replace(file, newText, OWNER_ONLY);
    fs.chmodSync(file, OWNER_ONLY);
  }

  statusText(): string {
    return this.#statusBytes().toString();
  }

  /** Rewriting a file that is not UTF-8 would garble the notes in it. */
  checkIsWritable(): void {
    this.checkIsInside();
    const bytes = this.#statusBytes();
    try {
      exactText(bytes);
    } catch {
      throw new Refusal("unreadable", `${HANDOFF_FOLDER}/${STATUS_NAME} is not UTF-8 text. Save it as UTF-8.`);
    }
  }

  writeStatus(threads: readonly Thread[]): void {
    this.checkIsWritable();
    const saved = this.statusText();
    const text = renderStatusFile(saved, threads);
    if (text !== saved) replace(path.join(this.#path, STATUS_NAME), text, OWNER_ONLY);
  }

  #statusBytes(): Buffer {
    if (this.#stray) return Buffer.alloc(0);
    const file = path.join(this.#path, STATUS_NAME);
    const fault = sizeFault(file, MAX_HANDOFF_BYTES);
    if (fault) throw new Refusal("limit", `${HANDOFF_FOLDER}/${STATUS_NAME}: ${fault}. Move your notes out of it.`);
    return ifPresent(() => fs.readFileSync(file)) ?? Buffer.alloc(0);
  }
}
