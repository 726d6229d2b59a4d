import type { Reading } from "@/lib/activity/action";
import { clipped, code } from "@/lib/base/words";
import { hasOption, namesIn, getOperands } from "@/lib/shell/options";
import { COMPUTED, resolved } from "@/lib/shell/paths";
import { NAMERS } from "@/lib/shell/readers";
import { type ShellStep, walk } from "@/lib/shell/steps";
import { BUILT_IN, type Classification, mark } from "./built-in";
import { stepEffects } from "./effects";
import { markOfRead } from "./places";
import { ruleOfStep } from "./step-rule";
import type { Tally } from "./tally";

/** The worst part of a line gives its colour. */
export function readShell(line: string, tally: Tally): Reading {
  const { steps, redirects, complete, limit } = walk(line, tally.folders);
  if (!complete) tally.note(mark("unparsed", limit && `it is over the limit of ${limit}`));
  for (const step of steps) readStep(step, tally);
  for (const { path, how } of redirects) tally.touch(how === "read" ? { reads: [path] } : { writes: [{ path, how }] });
  if (steps.some(clearsVariables) && steps.some((step) => ruleOfStep(step, tally.folders) === "holdpoint"))
    tally.note(mark("disguise"));
  if (runsDownload(steps, tally)) tally.note(mark("unseen_code"));

  const reading = tally.reading(tally.operator.line(line));
  const isCheck = configuredChecks(tally).some(({ run, cwd }) => run === line.trim() && cwd === tally.folders.cwd);
  return isCheck && !reading.rule.startsWith("autonomy") ? { ...reading, ...mark("check") } : reading;
}

function readStep(step: ShellStep, tally: Tally): void {
  const { folders, operator } = tally;
  const rule = ruleOfStep(step, folders);
  if (rule === "publish") tally.duties.add("publishing");
  const ruled = operator.step(step) ?? (rule === "read" ? undefined : asCheck(step, tally));
  const stops = BUILT_IN[rule][0] === "red" || BUILT_IN[rule][0] === "unknown";
  const effects = stepEffects(step, folders.worktree);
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
    .flatMap((step) => stepEffects(step, folders.worktree)?.writes ?? []);
  const runs = ({ words, cwd }: ShellStep): boolean =>
    words.slice(0, 2).some((word) => downloads.some(({ path }) => path === resolved(cwd, word)));
  return steps.some((step) => runs(step) && ruleOfStep(step, folders) === "project");
}
