import type { Folders } from "@/lib/activity/action";
import { pathMatcher } from "@/lib/base/globs";
import { code } from "@/lib/base/words";
import type { AutonomyRule, PolicySettings } from "@/lib/settings/guard";
import type { ShellStep } from "@/lib/shell/steps";
import type { Classification } from "./built-in";
import { shown } from "./places";

/** The operator's `autonomy` rules. Each method answers with the first rule that matches, if one does. */
export class OperatorRules {
  readonly #rules: readonly AutonomyRule[];
  readonly #folders: Folders;

  constructor({ autonomy = [] }: PolicySettings, folders: Folders) {
    this.#rules = autonomy;
    this.#folders = folders;
  }

  /** A whole line is only ever matched letter for letter, so that a `*` cannot reach over an `&&`. */
  line(line: string): Classification | undefined {
    const typed = line.trim();
    return this.#first(({ command }) => command !== undefined && isExactly(command, typed));
  }

  step({ program, words, wrapped }: ShellStep): Classification | undefined {
    const spellings = [words, [program, ...words.slice(1)], ...wrapped].map((each) => each.join(" "));
    return this.#first(({ command }) => command !== undefined && spellings.some((text) => fits(command, text)));
  }

  tool(name: string): Classification | undefined {
    return this.#first(({ tool }) => tool !== undefined && fits(tool, name));
  }

  path(absolute: string): Classification | undefined {
    const name = shown(absolute, this.#folders);
    return this.#first(({ path }) => {
      if (!path) return false;
      const pattern = path.replace(/^~(?=\/|$)/, () => this.#folders.home).replace(/^\.\/(?=.)/, "");
      if (/^(\/|[A-Za-z]:)/.test(pattern)) return pathMatcher([pattern])(absolute);
      return name !== absolute && pathMatcher([pattern])(name);
    });
  }

  #first(matches: (rule: AutonomyRule) => boolean): Classification | undefined {
    const index = this.#rules.findIndex(matches);
    const rule = this.#rules[index];
    if (!rule) return undefined;
    const { colour, command, tool, path, why } = rule;
    const subject = code(command ?? tool ?? path ?? "");
    return { colour, rule: `autonomy ${index + 1}`, why: why ?? `The operator made ${subject} ${colour}.` };
  }
}

function isExactly(pattern: string, text: string): boolean {
  return pattern === text || pattern.replaceAll("\\*", "*") === text;
}

/** `*` is any text and `\*` a star. `make *` also fits a bare `make`. */
function fits(pattern: string, text: string): boolean {
  if (pattern === `${text} *`) return true;
  const [first = "", ...pieces] = pattern.split(/(?<!\\)\*/).map((piece) => piece.replaceAll("\\*", "*"));
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const piece of pieces) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.slice(from).endsWith(last);
}
