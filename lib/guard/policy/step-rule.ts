import type { Folders } from "@/lib/activity/action";
import { type Interpretation, parseInterpreterCall } from "@/lib/shell/interpreters";
import { getOperands, hasOption } from "@/lib/shell/options";
import { COMPUTED, resolved } from "@/lib/shell/paths";
import type { ShellStep } from "@/lib/shell/steps";
import { BUILT_IN, type RuleName } from "./built-in";
import { onlyQueries, stepsInContainer } from "./databases";
import { stepEffects } from "./effects";
import { isScratch, worktreeHolding } from "./places";
import { ruleOfProgram } from "./programs";

/** Signs that a snippet starts programs, removes files or talks to the network. */
const FAR_REACHING =
  /subprocess|child_process|(?<!\/[a-z]*\.)\b(system|popen|exec|eval|fetch)\s*\(|rmtree|rmSync|unlink|os\.remove|requests\.|urllib|socket/;

/** From the home folder. A shell reads one to find the project's Node, Rust or Java. */
const VERSION_MANAGERS = [".nvm/nvm.sh", ".cargo/env", ".asdf/asdf.sh", ".sdkman/bin/sdkman-init.sh"];

/** The built-in rule for a command itself. The files that it touches are judged apart. */
export function ruleOfStep(step: ShellStep, folders: Folders): RuleName {
  const { program, source, cwd } = step;
  const [name = "", ...args] = step.words;
  if (name.includes(COMPUTED) || /[*?{]/.test(name)) return "computed";
  if (args.length === 1 && hasOption(args, /^--(version|help)$/) && source !== "registry") return "read";

  const call = parseInterpreterCall(program, args);
  if (call) return ruleOfScript(call, step, folders);
  if (onlyQueries(step)) return "project";
  if (isDryRun(program, args) || onlyAsksAws(program, args)) return "fetch";
  if (program === "curl" && callsOnlyThisMachine(args)) return "fetch";
  const contained = stepsInContainer(step, folders);
  if (contained.length > 0 && args.includes("exec"))
    return contained.every((inner) => isHarmlessInside(inner, folders)) ? "project" : "unseen_code";
  const listed = ruleOfProgram(program, args);
  // The project's `bin/test` is not the shell's `test`.
  const isOwnFile = name.includes("/") && isOwn(resolved(cwd, name), folders);
  if (isOwnFile && (listed ?? "read") === "read") return "project";
  if (listed) return listed;
  if (source) return source === "project" ? "project" : "install";
  return "unlisted";
}

/** Only where the option is known to hold back all that the command would send. */
function isDryRun(program: string, args: readonly string[]): boolean {
  const [option = "", ...more] = args.filter((arg) => /^--(no-)?dry/.test(arg));
  const isClear = !args.includes("--") && !args[args.indexOf(option) - 1]?.startsWith("-") && more.length === 0;
  if (!isClear) return false;
  if (program === "kubectl")
    return /^(apply|create|delete)$/.test(args[0] ?? "") && /^--dry-run=(client|server)$/.test(option);
  return /^(npm|pnpm|cargo|poetry) publish$/.test(`${program} ${args[0]}`) && args.at(-1) === "--dry-run";
}

/** Most of its `get-` calls are left out, since many return a secret. */
function onlyAsksAws(program: string, args: readonly string[]): boolean {
  if (program !== "aws") return false;
  const [service = "", verb = ""] = args;
  return !service.startsWith("-") && /^(ls|(list|describe)-[a-z-]+|get-caller-identity)$/.test(verb);
}

/** An agent tries out the server that it is building. */
function callsOnlyThisMachine(args: readonly string[]): boolean {
  const addresses = getOperands(args, "-X -H -d -F -o -w -u -m -b -c --data --data-raw --json --header --request");
  const isLocal = (address: string): boolean =>
    /^(https?:\/\/)?(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/.test(address);
  const isRerouted = hasOption(
    args,
    /^(-[xKT]|--(proxy|resolve|connect-to|config|url|unix-socket|upload))|(^|=|^-[dF])@/,
  );
  return addresses.length > 0 && addresses.every(isLocal) && !isRerouted;
}

/** A container's paths cannot be placed, and may be the project's. */
function isHarmlessInside(step: ShellStep, folders: Folders): boolean {
  const [colour] = BUILT_IN[ruleOfStep(step, folders)];
  const { writes = [], targets = [] } = stepEffects(step, folders) ?? {};
  return (colour === "green" || colour === "yellow") && writes.length + targets.length === 0;
}

function ruleOfScript(call: Interpretation, { cwd, input }: ShellStep, folders: Folders): RuleName {
  const [script, verb] = call.script;
  const snippet = call.inline || (script ? undefined : input);
  if (snippet !== undefined) return snippet === COMPUTED || FAR_REACHING.test(snippet) ? "unseen_code" : "inline_code";
  if (call.runsTests) return "verify";
  if (!script) return "read";
  if (script.endsWith("/holdpoint.cjs") && verb !== "exec") return "holdpoint";
  if (/\/(bin|Scripts)\/activate$/.test(script)) return "read";
  if (VERSION_MANAGERS.some((file) => resolved(cwd, script) === `${folders.home}/${file}`)) return "read";
  return isOwn(resolved(cwd, script), folders) ? "project" : "unseen_code";
}

function isOwn(path: string, folders: Folders): boolean {
  return worktreeHolding(path, folders) !== undefined || isScratch(path, folders);
}
