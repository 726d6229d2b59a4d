import type { CommandName, ParsedInputOf, ResultOf } from "@/lib/commands/table";
import { Context } from "@/server/context/context";

export type Handlers<Name extends CommandName> = {
  [Each in Name]: (input: ParsedInputOf<Each>, context: Context) => ResultOf<Each> | Promise<ResultOf<Each>>;
};
