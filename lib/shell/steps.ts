import { type Command, forEachChild, parse, type Pipeline, type Redirection, type SyntaxNode } from "unbash";
import { MAX_SHELL_CHARACTERS } from "@/lib/base/limits";
import { expand, expandFields, type ShellScope } from "./expand";
import { SHELLS } from "./interpreters";
import { commandWords } from "./line";
import { listedBy, runByFind } from "./listing";
import { afterOptions, hasOption, namesIn, getOperands } from "./options";
import { COMPUTED, resolved } from "./paths";
import { programName, type ProgramSource, unwrap } from "./wrappers";

/** One program that a line runs, out of its wrappers, with the line's variables and `cd`s applied. */
export interface ShellStep {
  program: string;
  /** The program as it was typed, and its arguments. */
  words: string[];
  /** The same command inside each of its wrappers. */
  wrapped: string[][];
  cwd: string;
  /** GIT_WORK_TREE, where the line sets it. */
  workTree?: string;
  source?: ProgramSource;
  /** The text of its here-document. Computed, if its input is a pipe or a file. */
  input?: string;
}

interface Redirect {
  path: string;
  how: "read" | "replace" | "append";
}

export interface Walk {
  steps: ShellStep[];
  redirects: Redirect[];
  /** False if a part could not be parsed, or the line is too involved to follow. */
  complete: boolean;
  /** The limit that it went past, if that is why. */
  limit?: string;
}

const FILTERS = new Set(namesIn("sort uniq head tail grep"));
const MAX_NODES = 20_000;
const MAX_DEPTH = 200;

/** Follows a line as a shell would, without running any of it. Both sides of every branch are taken. */
export function walk(line: string, start: Omit<ShellScope, "variables">): Walk {
  const walker = new Walker();
  try {
    walker.script(line, { ...start, variables: new Map() });
  } catch (error) {
    // The parser recurses, so a line can be nested deeply enough to overflow the stack.
    if (!(error instanceof RangeError)) throw error;
    walker.stopAt(MAX_DEPTH, "levels");
  }
  return { steps: walker.steps, redirects: walker.redirects, complete: walker.complete, limit: walker.limit };
}

class Walker implements Walk {
  steps: ShellStep[] = [];
  redirects: Redirect[] = [];
  complete = true;
  limit?: string;
  #functions = new Set<string>();
  #nodes = 0;
  #depth = 0;

  script(text: string, scope: ShellScope): void {
    if (text.length > MAX_SHELL_CHARACTERS) this.stopAt(MAX_SHELL_CHARACTERS, "characters");
    else this.#visit(parse(text), scope);
  }

  stopAt(most: number, unit: string): void {
    this.complete = false;
    this.limit ??= `${most.toLocaleString("en")} ${unit}`;
  }

  #bounded(work: () => void): void {
    this.#depth++;
    if (++this.#nodes > MAX_NODES) this.stopAt(MAX_NODES, "parts");
    else if (this.#depth > MAX_DEPTH) this.stopAt(MAX_DEPTH, "levels");
    else work();
    this.#depth--;
  }

  #visit(node: SyntaxNode, scope: ShellScope): void {
    this.#bounded(() => this.#enter(node, scope));
  }

  #children(node: SyntaxNode, scope: ShellScope): void {
    forEachChild(node, (child) => this.#visit(child, scope));
  }

  #enter(node: SyntaxNode, scope: ShellScope): void {
    switch (node.type) {
      case "Script":
        if (node.errors?.length) this.complete = false;
        return this.#children(node, scope);
      case "Statement":
        return this.#children(node, node.background ? copyScope(scope) : scope);
      case "Subshell":
      case "CommandExpansion":
      case "ProcessSubstitution":
        return this.#children(node, copyScope(scope));
      case "Pipeline":
        return this.#pipeline(node, scope);
      case "Function":
        this.#children(node, copyScope(scope));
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

  #pipeline({ commands }: Pipeline, scope: ShellScope): void {
    let { piped } = scope;
    for (const command of commands) {
      this.#visit(command, commands.length > 1 ? { ...copyScope(scope), piped } : scope);
      const words = command.type === "Command" ? commandWords(command) : [];
      if (!piped || !FILTERS.has(words[0] ?? "")) piped = listedBy(words);
    }
  }

  #command(command: Command, scope: ShellScope): void {
    const words = (command.name ? [command.name, ...command.args] : []).flatMap((word) => expandFields(word, scope));
    const setsForItself = words.length > 0 && command.prefix.some(({ type }) => type === "Assignment");
    const own = setsForItself ? copyScope(scope) : scope;
    this.#children(command, own);
    if (this.#functions.has(words[0] ?? "")) return;
    this.#run({ words, wrapped: [], cwd: scope.cwd, input: redirectedInput(command.redirects, scope) }, own);
    scope.cwd = own.cwd;
    scope.pushed = own.pushed;
  }

  #run(call: Omit<ShellStep, "program">, scope: ShellScope): void {
    const [name, ...args] = call.words;
    if (name === undefined) return;
    const step = { ...call, program: programName(name), workTree: scope.variables.get("GIT_WORK_TREE") };
    const descend = (inner: Partial<ShellStep>): void =>
      this.#bounded(() => this.#run({ ...call, wrapped: [...call.wrapped, call.words], ...inner }, scope));

    const inner = unwrap(call.words, scope.piped);
    if (inner) {
      if (inner.acts) this.steps.push(step);
      return descend({ words: inner.words, source: inner.source, cwd: resolved(call.cwd, inner.cwd ?? ".") });
    }
    const script = SHELLS.has(step.program) ? inlineScript(args, call.input) : undefined;
    if (script !== undefined) return this.script(script, { ...copyScope(scope), cwd: call.cwd });

    this.steps.push(step);
    if (step.program === "find") for (const words of runByFind(args)) descend({ words });
    if (name === "trap") this.script(getOperands(args)[0] ?? "", copyScope(scope));
    if (name === "read") for (const each of getOperands(args)) scope.variables.set(each, scope.piped ?? COMPUTED);
    if (name === "popd") [scope.cwd = COMPUTED, ...scope.pushed] = scope.pushed ?? [];
    if (name === "pushd") scope.pushed = [scope.cwd, ...(scope.pushed ?? [])];
    if (name === "cd" || name === "pushd") {
      const [folder = scope.home] = getOperands(args);
      const previous = scope.variables.get("OLDPWD") ?? COMPUTED;
      scope.variables.set("OLDPWD", scope.cwd);
      scope.cwd = resolved(scope.cwd, folder === "-" ? previous : folder);
    }
  }
}

function copyScope(scope: ShellScope): ShellScope {
  return { ...scope, variables: new Map(scope.variables) };
}

/** The text that a shell is given to run, by `-c` or in a here-document. */
function inlineScript(args: readonly string[], input: string | undefined): string | undefined {
  const operands = afterOptions(args, "-o -O");
  if (hasOption(args.slice(0, args.length - operands.length), /^-[a-z]*c/)) return operands[0];
  return operands.length === 0 && input !== COMPUTED ? input : undefined;
}

function redirectedInput(redirects: readonly Redirection[], scope: ShellScope): string | undefined {
  const last = redirects.findLast(({ operator }) => operator.startsWith("<"));
  if (last?.type === "HereDoc") return last.body.text;
  if (last?.type === "HereString" && last.target) return expand(last.target, scope);
  return last || scope.piped ? COMPUTED : undefined;
}
