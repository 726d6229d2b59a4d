import type { Fields } from "@/lib/base/fields";
import type { ReportedEvent } from "@/server/tools/adapter";

/** Turns a file's rows, given in order, into events. Each has an id that is the same at every reading. */
export type RowReader = (row: Fields, line: number) => ReportedEvent[];

/** How one program's transcript or log is written. */
export interface TranscriptFormat {
  tool: string;
  recognises(row: Fields): boolean;
  open(file: string): RowReader;
}
