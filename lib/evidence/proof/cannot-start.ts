import { code } from "@/lib/base/words";

const NOT_INSTALLED = "is not installed. Install it, or give the settings a `setup` that does";
const NOT_SET = "is not set. Export it, or put it in `.env`";

/** How shells and runtimes name what is missing. A module named by a path is the project's own. */
const LACKS: [said: RegExp, remedy: string][] = [
  [/(?:^|[\s'‘])([\w+-][\w.+-]*)['’]?: (?:command )?not found$/m, NOT_INSTALLED],
  [/^(?:make(?:\[\d+\])?|\S*env): ['‘]?([\w+-][\w.+-]*)['’]?: No such file/m, NOT_INSTALLED],
  [/spawn(?:Sync)? ([\w.+-]+) ENOENT/, NOT_INSTALLED],
  [/exec: "([\w.+-]+)": executable file not found/, NOT_INSTALLED],
  [/Cannot find (?:module|package) '([\w@][\w@./-]*)'/, NOT_INSTALLED],
  [/No module named '?([\w.]+)/, NOT_INSTALLED],
  [/error while loading shared libraries: ([\w.+-]+)/, NOT_INSTALLED],
  [/(\w+): (?:parameter (?:null or )?not set|unbound variable)/, NOT_SET],
  [/KeyError: '([A-Z][A-Z\d]*_[A-Z\d_]+)'/, NOT_SET],
  [/([\w./-]+): Permission denied$/m, "may not be used. Give it the right mode, as with `chmod`"],
];

/** For failures that the base has too: what the machine lacks, with the remedy, if each of them names something. */
export function whyCannotStart(failures: readonly { message: string | null }[]): string | null {
  const causes = failures.map(({ message }) => findLack(message ?? ""));
  return causes[0] && causes.every(Boolean) ? `could not run, here or at the base, as ${causes[0]}` : null;
}

function findLack(message: string): string | null {
  for (const [said, remedy] of LACKS) {
    const name = said.exec(message)?.[1];
    if (name) return `${code(name)} ${remedy}`;
  }
  return null;
}
