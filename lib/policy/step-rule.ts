import { afterOptions, hasOption, namesIn, valuesOf } from "@/lib/shell/options";
import { COMPUTED, isWithin, resolved } from "@/lib/shell/paths";
import type { Step } from "@/lib/shell/steps";
import type { Ground } from "./action";
import type { RuleName } from "./built-in";
import { isScratch } from "./places";
import { ruleOfProgram } from "./programs";

/** Programs that run a script, with their options that give it inline. */
const INTERPRETERS = new Map([
  ...namesIn("sh bash zsh dash ksh source .").map((name) => [name, ""] as const),
  ...namesIn("node tsx ts-node").map((name) => [name, "-e --eval -p --print"] as const),
  ["python", "-c"],
  ["perl", "-e -E"],
  ["ruby", "-e"],
  ["php", "-r"],
]);

/** Signs that a snippet starts programs, removes files or talks to the network. */
const FAR_REACHING =
  /subprocess|child_process|\b(system|popen|exec|eval|fetch)\s*\(|rmtree|rmSync|unlink|os\.remove|requests\.|urllib|socket/;

/** The built-in rule for a command itself. The files that it touches are judged apart. */
export function ruleOfStep(step: Step, ground: Ground): RuleName {
  const { program, source, cwd } = step;
  const [name = "", ...args] = step.words;
  if (name.includes(COMPUTED) || /[*?{]/.test(name)) return "computed";
  if (args.length === 1 && hasOption(args, /^--(version|help)$/) && source !== "registry") return "read";

  const inline = INTERPRETERS.get(program);
  if (inline !== undefined) return ruleOfScript(step, inline, ground);
  const listed = ruleOfProgram(program, args);
  // The project's `bin/test` is not the shell's `test`.
  const isOwnFile = name.includes("/") && isOwn(resolved(cwd, name), ground);
  if (isOwnFile && (listed ?? "read") === "read") return "project";
  if (listed) return listed;
  if (source) return source === "project" ? "project" : "install";
  return "unlisted";
}

function ruleOfScript({ words, cwd, input }: Step, inline: string, ground: Ground): RuleName {
  const args = words.slice(1);
  const operands = afterOptions(args, `${inline} -r --require --import -X -W -o`);
  const options = args.slice(0, args.length - operands.length);
  const [script] = args.includes("-") || options.includes("-s") ? [] : operands;
  const snippet = valuesOf(options, inline).join("\n") || (script ? undefined : input);
  if (snippet !== undefined) return snippet === COMPUTED || FAR_REACHING.test(snippet) ? "unseen_code" : "inline_code";
  if (options.includes("--test")) return "verify";
  if (!script) return "read";
  if (script.endsWith("/holdpoint.cjs") && operands[1] !== "exec") return "holdpoint";
  if (/\/(bin|Scripts)\/activate$/.test(script)) return "read";
  return isOwn(resolved(cwd, script), ground) ? "project" : "unseen_code";
}

function isOwn(path: string, ground: Ground): boolean {
  return isWithin(ground.worktree, path) || isScratch(path, ground);
}
