import { shellWord } from "@/lib/base/words";
import { getOperands, hasOption } from "@/lib/shell/options";
import type { ShellStep } from "@/lib/shell/steps";

const HYPERFINE_COUNTS = "-w --warmup -r --runs -m --min-runs -M --max-runs";

/**
 * The lines that a step does nothing but run over and over, which are judged in its place. Such a step is no wrapper,
 * since its exit status is not theirs.
 */
export function repeatedLines({ program, words: [, ...args] }: ShellStep): string[] {
  if (program === "git" && args[0] === "bisect" && args[1] === "run") return [args.slice(2).map(shellWord).join(" ")];
  // Some of its options take a line too. One that is joined to its option would be missed.
  if (program === "hyperfine" && !hasOption(args, /^(--[\w-]+=|-\w.)/)) return getOperands(args, HYPERFINE_COUNTS);
  return [];
}
