import type { FileChange } from "@/lib/evidence/change/work";

/** A test as the source writes it. */
export interface TestDefinition {
  /** Its own name, without its suites. Null where it is computed. */
  name: string | null;
  /** The names of the classes and the titles of the calls around it. */
  suites: string[];
  line: number;
  text: string;
  /** The names and literals in its body. */
  words: string[];
}

export interface FileVersion {
  /** Empty for a binary or huge file. */
  text: string;
  tests: TestDefinition[];
}

/** What a change does to one file. A file such as `package.json` or `lib.rs` can be changed in several roles. */
export interface ChangedFile extends FileChange {
  roles: FileRole[];
  before: FileVersion | null;
  after: FileVersion | null;
}

/** `test` takes in helpers, fixtures and snapshots. `config` is that of a runner, a linter or a type checker. */
export type FileRole = "source" | "test" | "config" | "prose";

export function inRole(files: readonly ChangedFile[], ...wanted: FileRole[]): ChangedFile[] {
  return files.filter(({ roles }) => roles.some((role) => wanted.includes(role)));
}
