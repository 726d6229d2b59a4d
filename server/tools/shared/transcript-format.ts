import type { Fields } from "@/lib/base/fields";
import type { ReportedEvent } from "./adapter";

/** Turns a file's rows, given in order, into events. Each has an id that is the same at every reading. */
export type RowReader = (row: Fields, line: number) => ReportedEvent[];

/** How one program's transcript or log is written. */
export interface TranscriptFormat {
  tool: string;
  /** It is read only by `import`, never beside a running agent. */
  importOnly?: true;
  /** A call may have one id here and another in the hooks. */
  idsDifferFromHooks?: true;
  recognises(row: Fields): boolean;
  open(file: string): RowReader;
}
