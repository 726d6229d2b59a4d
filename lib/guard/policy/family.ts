import type { RuleName } from "./built-in";

/** A row holds when all of its conditions do. Lists are written with spaces between the names. */
export interface Row {
  rule: RuleName;
  /** Subcommands, with `.` between the words of a longer one: `push stash.drop`. */
  on?: string;
  /** Matches one of the arguments before any `--`. */
  with?: RegExp;
  /** No operand follows the subcommand. */
  bare?: true;
}

/** Programs that take the same subcommands. The first row that holds gives the rule. */
export interface CommandFamily {
  programs: string;
  /** Options that take a value, which must not be taken for a subcommand or a package. */
  valued?: string;
  rows: Row[];
}

export function always(rule: RuleName, programs: string): CommandFamily {
  return { programs, rows: [{ rule }] };
}
