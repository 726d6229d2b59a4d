import type { Reading, Target } from "@/lib/activity/action";
import { clipped, code } from "@/lib/base/words";
import { hasOption, namesIn, getOperands } from "@/lib/shell/options";
import { COMPUTED, resolved } from "@/lib/shell/paths";
import { NAMERS } from "@/lib/shell/readers";
import { type ShellStep, walk } from "@/lib/shell/steps";
import { BUILT_IN, type Classification, mark } from "./built-in";
import { wipesDatabase } from "./databases";
import { stepEffects, listTargets } from "./effects";
import { scriptLines } from "./package-scripts";
import { markOfRead } from "./places";
import { repeatedLines } from "./repeaters";
import { ruleOfStep } from "./step-rule";
import type { Tally } from "./tally";

const OVER_LIMIT = "it is over the limit of";
/** How many scripts deep a package script is followed. */
const MAX_SCRIPTS = 3;

export function isOverLimit({ rule, why }: Reading): boolean {
  return rule === "unparsed" && why.includes(OVER_LIMIT);
}

/** The worst part of a line gives its colour. */
export function readShell(line: string, tally: Tally): Reading {
  const walked = walk(line, tally.folders);
  if (walked.limit)
    return tally.reading(tally.operator.line(line) ?? mark("unparsed", `${OVER_LIMIT} ${walked.limit}`));
  const repeated = walked.steps.flatMap((step) =>
    repeatedLines(step).map((inner) => walk(inner, { ...tally.folders, cwd: step.cwd })),
  );
  const parts = [walked, ...repeated];
  const [steps, redirects] = [parts.flatMap((part) => part.steps), parts.flatMap((part) => part.redirects)];
  const isNested = repeated.some((part) => part.steps.some((step) => repeatedLines(step).length > 0));
  if (isNested || parts.some(({ complete, limit }) => !complete || limit)) tally.note(mark("unparsed"));
  for (const step of steps) readStep(step, line, tally);
  for (const { path, how } of redirects) {
    if (how === "read") tally.touch({ reads: [path] });
    else tally.touch({ writes: [{ path, how }], targets: listTargets([{ path, how }], tally.folders) });
  }
  if (steps.some(clearsVariables) && steps.some((step) => ruleOfStep(step, tally.folders) === "holdpoint"))
    tally.note(mark("disguise"));
  if (runsDownload(steps, tally)) tally.note(mark("unseen_code"));

  const reading = tally.reading(tally.operator.line(line));
  const isCheck = configuredChecks(tally).some(({ run, cwd }) => run === line.trim() && cwd === tally.folders.cwd);
  return isCheck && !reading.rule.startsWith("autonomy") ? { ...reading, ...mark("check") } : reading;
}

function readStep(step: ShellStep, line: string, tally: Tally): void {
  const { folders, operator } = tally;
  const scripted = stepsOfScripts(step, tally);
  const wipes = [{ step, line }, ...scripted].some((each) => wipesDatabase(each.step, each.line, tally));
  const own = repeatedLines(step).length > 0 ? "project" : ruleOfStep(asInstalled(step, tally), folders);
  const rule = wipes ? "database" : own;
  for (const each of scripted) tally.aimAt(stepEffects(each.step, folders)?.targets.filter(isRemoval) ?? []);
  if (rule === "publish") tally.duties.add("publishing");
  const ruled = operator.step(step) ?? (rule === "read" ? undefined : asCheck(step, tally));
  const stops = BUILT_IN[rule][0] === "red" || BUILT_IN[rule][0] === "unknown";
  const effects = stepEffects(step, folders);
  const isDiscard = rule === "git" && Boolean(effects?.discards.length);
  if (ruled || !isDiscard) tally.note(ruled ?? mark(rule, stops ? stepSubject(step) : undefined));
  if (effects) tally.touch(effects, ruled);

  if (rule === "holdpoint" || namesIn(NAMERS).includes(step.program)) return;
  if (rule !== "read" && !step.words.includes("commit")) tally.findAddresses(step.words.join(" "));
  if (effects || step.words.includes("check-ignore")) return;
  // Any operand of a program that is not known better may be a file that it reads.
  for (const operand of getOperands(step.words.slice(1), "-m --message --env-file")) {
    if (/\s/.test(operand)) continue;
    const path = resolved(step.cwd, operand);
    const byPath = operator.path(path);
    if (byPath?.colour === "red" || !(byPath ?? ruled)) tally.note(byPath ?? markOfRead(path, folders));
  }
}

/** `npx` downloads nothing that the project has installed. */
function asInstalled(step: ShellStep, { folders, disk }: Tally): ShellStep {
  if (step.source !== "registry") return step;
  const isIn = (folder: string): boolean => disk.exists(resolved(folder, `node_modules/.bin/${step.words[0]}`));
  return isIn(step.cwd) || isIn(folders.worktree) ? { ...step, source: "project" } : step;
}

/** The commands in the package scripts that a step runs. */
function stepsOfScripts(step: ShellStep, tally: Tally, depth = 0): { step: ShellStep; line: string }[] {
  if (depth === MAX_SCRIPTS) return [];
  return scriptLines(step, tally.disk).flatMap(({ line, cwd }) =>
    walk(line, { ...tally.folders, cwd }).steps.flatMap((inner) => [
      { step: inner, line },
      ...stepsOfScripts(inner, tally, depth + 1),
    ]),
  );
}

/** A script that overwrites a file is generating it. */
function isRemoval({ work }: Target): boolean {
  return work !== "overwritten";
}

/** `git push`. Later words may hold a secret, and the reason is stored. */
function stepSubject({ program, words: [, next = ""] }: ShellStep): string {
  const named = /^[a-z][a-z-]*$/.test(next) ? `${program} ${next}` : program;
  return code(clipped(named.replaceAll(COMPUTED, "…"), 40));
}

function configuredChecks({ settings, folders }: Tally): { run: string; cwd: string }[] {
  return Object.values(settings.checks ?? {}).map(({ run, cwd = "." }) => ({
    run,
    cwd: resolved(folders.worktree, cwd),
  }));
}

/** A check of one command is still that check when it is wrapped, or its output is piped. */
function asCheck(step: ShellStep, tally: Tally): Classification | undefined {
  const isCheck = configuredChecks(tally).some(({ run, cwd }) => {
    if (!run.includes(step.program)) return false;
    const [only, ...others] = walk(run, { ...tally.folders, cwd }).steps.filter(({ program }) => program !== "cd");
    return others.length === 0 && only?.cwd === step.cwd && only.words.join("\0") === step.words.join("\0");
  });
  return isCheck ? mark("check") : undefined;
}

function clearsVariables({ program, words }: ShellStep): boolean {
  return program === "unset" || (program === "env" && hasOption(words.slice(1, 2), /^(-[iu]|--unset|--ignore-env|-$)/));
}

/** `curl -o x … && sh x` is `curl … | sh` in two steps. */
function runsDownload(steps: readonly ShellStep[], { folders }: Tally): boolean {
  const downloads = steps
    .filter(({ program }) => program === "curl" || program === "wget")
    .flatMap((step) => stepEffects(step, folders)?.writes ?? []);
  const runs = ({ words, cwd }: ShellStep): boolean =>
    words.slice(0, 2).some((word) => downloads.some(({ path }) => path === resolved(cwd, word)));
  return steps.some((step) => runs(step) && ruleOfStep(step, folders) === "project");
}
