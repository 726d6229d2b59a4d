import { type Command, forEachChild, parse, type Pipeline, type Redirection, type SyntaxNode } from "unbash";
import { MOST_SHELL_CHARACTERS } from "@/lib/limits";
import { expand, fieldsOf, type Scope } from "./expand";
import { SHELLS } from "./interpreters";
import { wordsOf } from "./line";
import { listedBy, runByFind } from "./listing";
import { afterOptions, hasOption, namesIn, operandsOf } from "./options";
import { COMPUTED, resolved } from "./paths";
import { programName, type Source, unwrap } from "./wrappers";

/** One program that a line runs, out of its wrappers, with the line's variables and `cd`s applied. */
export interface Step {
  program: string;
  /** The program as it was typed, and its arguments. */
  words: string[];
  /** The same command inside each of its wrappers. */
  wrapped: string[][];
  cwd: string;
  source?: Source;
  /** The text of its here-document. Computed, if its input is a pipe or a file. */
  input?: string;
}

interface Redirect {
  path: string;
  how: "read" | "replace" | "append";
}

export interface Walk {
  steps: Step[];
  redirects: Redirect[];
  /** False if a part could not be parsed, or the line is too involved to follow. */
  complete: boolean;
  /** The limit that it went past, if that is why. */
  limit?: string;
}

const FILTERS = new Set(namesIn("sort uniq head tail grep"));
const MOST_NODES = 20_000;
const MOST_DEPTH = 200;

/** Follows a line as a shell would, without running any of it. Both sides of every branch are taken. */
export function walk(line: string, start: Omit<Scope, "variables">): Walk {
  const walker = new Walker();
  try {
    walker.script(line, { ...start, variables: new Map() });
  } catch (error) {
    // The parser recurses, so a line can be nested deeply enough to overflow the stack.
    if (!(error instanceof RangeError)) throw error;
    walker.stopAt(MOST_DEPTH, "levels");
  }
  return { steps: walker.steps, redirects: walker.redirects, complete: walker.complete, limit: walker.limit };
}

class Walker implements Walk {
  steps: Step[] = [];
  redirects: Redirect[] = [];
  complete = true;
  limit?: string;
  #functions = new Set<string>();
  #nodes = 0;
  #depth = 0;

  script(text: string, scope: Scope): void {
    if (text.length > MOST_SHELL_CHARACTERS) this.stopAt(MOST_SHELL_CHARACTERS, "characters");
    else this.#visit(parse(text), scope);
  }

  stopAt(most: number, unit: string): void {
    this.complete = false;
    this.limit ??= `${most.toLocaleString("en")} ${unit}`;
  }

  #bounded(work: () => void): void {
    this.#depth++;
    if (++this.#nodes > MOST_NODES) this.stopAt(MOST_NODES, "parts");
    else if (this.#depth > MOST_DEPTH) this.stopAt(MOST_DEPTH, "levels");
    else work();
    this.#depth--;
  }

  #visit(node: SyntaxNode, scope: Scope): void {
    this.#bounded(() => this.#enter(node, scope));
  }

  #children(node: SyntaxNode, scope: Scope): void {
    forEachChild(node, (child) => this.#visit(child, scope));
  }

  #enter(node: SyntaxNode, scope: Scope): void {
    switch (node.type) {
      case "Script":
        if (node.errors?.length) this.complete = false;
        return this.#children(node, scope);
      case "Statement":
        return this.#children(node, node.background ? copyOf(scope) : scope);
      case "Subshell":
      case "CommandExpansion":
      case "ProcessSubstitution":
        return this.#children(node, copyOf(scope));
      case "Pipeline":
        return this.#pipeline(node, scope);
      case "Function":
        this.#children(node, copyOf(scope));
        this.#functions.add(node.name.value);
        return;
      case "For":
        for (const word of node.wordlist ?? []) this.#visit(word, scope);
        for (const value of node.wordlist?.map((word) => expand(word, scope)) ?? [COMPUTED]) {
          scope.variables.set(node.name.value, value);
          this.#visit(node.body, scope);
        }
        return;
      case "Assignment":
        this.#children(node, scope);
        scope.variables.set(
          node.name,
          node.value.type === "Word" && !node.append ? expand(node.value, scope) : COMPUTED,
        );
        return;
      case "Redirect": {
        const target = node.target ? expand(node.target, scope) : "-";
        const isDescriptor = node.operator.endsWith("&") && /^(\d+-?|-)$/.test(target);
        const how = node.operator === "<" ? "read" : node.operator.endsWith(">>") ? "append" : "replace";
        if (!isDescriptor) this.redirects.push({ path: resolved(scope.cwd, target), how });
        return this.#children(node, scope);
      }
      case "Command":
        return this.#command(node, scope);
      default:
        return this.#children(node, scope);
    }
  }

  #pipeline({ commands }: Pipeline, scope: Scope): void {
    let { piped } = scope;
    for (const command of commands) {
      this.#visit(command, commands.length > 1 ? { ...copyOf(scope), piped } : scope);
      const words = command.type === "Command" ? wordsOf(command) : [];
      if (!piped || !FILTERS.has(words[0] ?? "")) piped = listedBy(words);
    }
  }

  #command(command: Command, scope: Scope): void {
    const words = (command.name ? [command.name, ...command.args] : []).flatMap((word) => fieldsOf(word, scope));
    const setsForItself = words.length > 0 && command.prefix.some(({ type }) => type === "Assignment");
    const own = setsForItself ? copyOf(scope) : scope;
    this.#children(command, own);
    if (this.#functions.has(words[0] ?? "")) return;
    this.#run({ words, wrapped: [], cwd: scope.cwd, input: inputOf(command.redirects, scope) }, own);
    scope.cwd = own.cwd;
  }

  #run(call: Omit<Step, "program">, scope: Scope): void {
    const [name, ...args] = call.words;
    if (name === undefined) return;
    const step = { ...call, program: programName(name) };
    const descend = (inner: Partial<Step>): void =>
      this.#bounded(() => this.#run({ ...call, wrapped: [...call.wrapped, call.words], ...inner }, scope));

    const inner = unwrap(call.words, scope.piped);
    if (inner) {
      if (inner.acts) this.steps.push(step);
      return descend({ words: inner.words, source: inner.source, cwd: resolved(call.cwd, inner.cwd ?? ".") });
    }
    const script = SHELLS.has(step.program) ? scriptOf(args, call.input) : undefined;
    if (script !== undefined) return this.script(script, { ...copyOf(scope), cwd: call.cwd });

    this.steps.push(step);
    if (step.program === "find") for (const words of runByFind(args)) descend({ words });
    if (name === "trap") this.script(operandsOf(args)[0] ?? "", copyOf(scope));
    if (name === "read") for (const each of operandsOf(args)) scope.variables.set(each, scope.piped ?? COMPUTED);
    if (name === "popd") scope.cwd = COMPUTED;
    if (name === "cd" || name === "pushd") {
      const [folder = scope.home] = operandsOf(args);
      const previous = scope.variables.get("OLDPWD") ?? COMPUTED;
      scope.variables.set("OLDPWD", scope.cwd);
      scope.cwd = resolved(scope.cwd, folder === "-" ? previous : folder);
    }
  }
}

function copyOf(scope: Scope): Scope {
  return { ...scope, variables: new Map(scope.variables) };
}

/** The text that a shell is given to run, by `-c` or in a here-document. */
function scriptOf(args: readonly string[], input: string | undefined): string | undefined {
  const operands = afterOptions(args, "-o -O");
  if (hasOption(args.slice(0, args.length - operands.length), /^-[a-z]*c/)) return operands[0];
  return operands.length === 0 && input !== COMPUTED ? input : undefined;
}

function inputOf(redirects: readonly Redirection[], scope: Scope): string | undefined {
  const last = redirects.findLast(({ operator }) => operator.startsWith("<"));
  if (last?.type === "HereDoc") return last.body.text;
  if (last?.type === "HereString" && last.target) return expand(last.target, scope);
  return last || scope.piped ? COMPUTED : undefined;
}
