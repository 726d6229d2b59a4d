import type { CommandArgument, ParsedScript, Word, WordPart } from "unbash";
import { commandWords } from "./line";
import { listedBy } from "./listing";
import { COMPUTED } from "./paths";

/** What a shell knows at one point of a line. A subshell gets a copy. */
export interface ShellScope {
  cwd: string;
  home: string;
  worktree: string;
  variables: Map<string, string>;
  /** The folders that `popd` goes back to, the next one first. */
  pushed?: string[];
  /** What a pipe feeds to this part: a glob where it is a list of files, and computed otherwise. */
  piped?: string;
}

/** A word's value, as far as the line itself tells it. */
export function expand(word: Word, scope: ShellScope): string {
  const value = word.parts ? word.parts.map((part) => partValue(part, scope)).join("") : word.value;
  if (!word.text.startsWith("~")) return value;
  return /^~(\/|$)/.test(value) ? scope.home + value.slice(1) : value.replace(/^~[^/]*/, COMPUTED);
}

/** The arguments that a word becomes: an unquoted variable is split at its spaces. */
export function expandFields(word: CommandArgument, scope: ShellScope): string[] {
  if (word.type === "Assignment") return [word.text];
  const value = expand(word, scope);
  return /^\$\{?\w+\}?$/.test(word.text) ? value.split(/\s+/).filter(Boolean) : [value];
}

function partValue(part: WordPart, scope: ShellScope): string {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.map((inner) => partValue(inner, scope)).join("");
    case "SimpleExpansion":
      return variable(part.text.slice(1), scope);
    case "ParameterExpansion":
      return /^\$\{(\w+|TMPDIR:-.*)\}$/.test(part.text) ? variable(part.parameter, scope) : COMPUTED;
    case "CommandExpansion":
      return substitutionOutput(part.script, scope);
    case "ArithmeticExpansion":
      return COMPUTED;
    case "ProcessSubstitution":
      return "/dev/fd/63";
    default:
      return part.text;
  }
}

const LONGEST_VALUE = 4096;

function variable(name: string, { variables, home, cwd }: ShellScope): string {
  const value = variables.get(name) ?? { HOME: home, PWD: cwd, TMPDIR: "/tmp" }[name];
  return typeof value === "string" && value.length <= LONGEST_VALUE ? value : COMPUTED;
}

/** The few substitutions whose output can be told without running them. */
function substitutionOutput(script: ParsedScript | undefined, scope: ShellScope): string {
  const [statement, ...others] = script?.commands ?? [];
  if (statement?.command.type !== "Command" || others.length > 0) return COMPUTED;
  const words = commandWords(statement.command);
  const line = words.join(" ");
  if (line === "pwd") return scope.cwd;
  if (line === "git rev-parse --show-toplevel") return scope.worktree;
  if (/^mktemp( -[dqt]+)*$/.test(line)) return `/tmp/tmp.${COMPUTED}`;
  return listedBy(words);
}
