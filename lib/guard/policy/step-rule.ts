import type { Folders } from "@/lib/activity/action";
import { type Interpretation, parseInterpreterCall } from "@/lib/shell/interpreters";
import { hasOption } from "@/lib/shell/options";
import { COMPUTED, isWithin, resolved } from "@/lib/shell/paths";
import type { ShellStep } from "@/lib/shell/steps";
import type { RuleName } from "./built-in";
import { isScratch } from "./places";
import { ruleOfProgram } from "./programs";

/** Signs that a snippet starts programs, removes files or talks to the network. */
const FAR_REACHING =
  /subprocess|child_process|\b(system|popen|exec|eval|fetch)\s*\(|rmtree|rmSync|unlink|os\.remove|requests\.|urllib|socket/;

/** The built-in rule for a command itself. The files that it touches are judged apart. */
export function ruleOfStep(step: ShellStep, folders: Folders): RuleName {
  const { program, source, cwd } = step;
  const [name = "", ...args] = step.words;
  if (name.includes(COMPUTED) || /[*?{]/.test(name)) return "computed";
  if (args.length === 1 && hasOption(args, /^--(version|help)$/) && source !== "registry") return "read";

  const call = parseInterpreterCall(program, args);
  if (call) return ruleOfScript(call, step, folders);
  const listed = ruleOfProgram(program, args);
  // The project's `bin/test` is not the shell's `test`.
  const isOwnFile = name.includes("/") && isOwn(resolved(cwd, name), folders);
  if (isOwnFile && (listed ?? "read") === "read") return "project";
  if (listed) return listed;
  if (source) return source === "project" ? "project" : "install";
  return "unlisted";
}

function ruleOfScript(call: Interpretation, { cwd, input }: ShellStep, folders: Folders): RuleName {
  const [script, verb] = call.script;
  const snippet = call.inline || (script ? undefined : input);
  if (snippet !== undefined) return snippet === COMPUTED || FAR_REACHING.test(snippet) ? "unseen_code" : "inline_code";
  if (call.runsTests) return "verify";
  if (!script) return "read";
  if (script.endsWith("/holdpoint.cjs") && verb !== "exec") return "holdpoint";
  if (/\/(bin|Scripts)\/activate$/.test(script)) return "read";
  return isOwn(resolved(cwd, script), folders) ? "project" : "unseen_code";
}

function isOwn(path: string, folders: Folders): boolean {
  return isWithin(folders.worktree, path) || isScratch(path, folders);
}
