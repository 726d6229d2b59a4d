import type { CommandName, ResultOf } from "@/lib/commands/table";

interface Renderer<Result> {
  text: (result: Result) => string;
  asJson?: (result: Result) => string;
  /** The command ran, but its answer is "no": exit 1. */
  failed?: (result: Result) => boolean;
}

export type Renderers<Name extends CommandName> = { [Each in Name]: Renderer<ResultOf<Each>> };
