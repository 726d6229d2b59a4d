import type { Fields } from "@/lib/fcop/fields";
import type { ReportedEvent } from "@/server/agents/adapter";

/** Turns a file's rows, given in order, into events. Each has an id that is the same at every reading. */
export type RowReader = (row: Fields, line: number) => ReportedEvent[];

/** How one program's transcript or log is written. */
export interface Format {
  tool: string;
  recognises(row: Fields): boolean;
  open(file: string): RowReader;
}
