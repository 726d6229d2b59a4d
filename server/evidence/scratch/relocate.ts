import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { splitLines } from "@/server/git/run";
import { findProgram } from "@/server/system/find-program";

/** Turns each mention of the user's checkouts in a text into the scratch checkout. */
export type Relocate = (text: string) => string;

/** Prints where Python looks for packages, with the places that setuptools' editable finders map them to. */
const PYTHON_PLACES = `
import os, sys
finders = [module for name, module in list(sys.modules.items()) if name.startswith("__editable__")]
mapped = [os.path.dirname(place) for finder in finders for place in getattr(finder, "MAPPING", {}).values()]
print("\\n".join(sys.path + mapped))`;
const PYTHON_LIMIT_MS = 10_000;

export function intoScratch(sources: readonly string[], top: string): Relocate {
  // Longest first, since a worktree may lie inside the main checkout. The scratch itself may, too.
  const places = [...sources, top].sort((a, b) => b.length - a.length);
  const escaped = places.map((place) =>
    place.replace(/[^\w/]/g, (letter) => (letter < "\x80" ? `\\${letter}` : letter)),
  );
  const mention = new RegExp(`(?<![\\w.-])(${escaped.join("|")})(?=$|[/\\s"':;,])`, "g");
  return (text) => text.replace(mention, () => top);
}

/** The variables to run with, so that nothing finds the user's source in place of the scratch's. */
export async function scratchVariables(
  top: string,
  files: readonly string[],
  relocate: Relocate,
): Promise<Record<string, string>> {
  const moved = (place: string): string => (fs.existsSync(relocate(place)) ? relocate(place) : place);
  const variables: Record<string, string> = {};
  for (const [name, value = ""] of Object.entries(process.env)) {
    const changed = value.split(path.delimiter).map(moved).join(path.delimiter);
    if (changed !== value && !/^(HOME$|HOLDPOINT_|GIT_|XDG_)/.test(name)) variables[name] = changed;
  }
  const isPython = files.some((file) => /(^|\/)(pyproject\.toml|setup\.py|setup\.cfg)$/.test(file));
  const editable = (isPython ? await pythonPlaces(top) : []).filter(
    (place) => relocate(place) !== place && !place.includes("site-packages"),
  );
  if (editable.length > 0)
    variables.PYTHONPATH = [
      ...new Set([
        ...editable.map(relocate),
        ...splitLines(variables.PYTHONPATH ?? process.env.PYTHONPATH ?? "", path.delimiter),
      ]),
    ].join(path.delimiter);
  return variables;
}

/** An interpreter outside the project is not copied, and may have the project installed as editable. */
async function pythonPlaces(top: string): Promise<string[]> {
  const python = findProgram("python3", top) ?? findProgram("python", top);
  if (!python) return [];
  const asked = promisify(execFile)(python, ["-B", "-c", PYTHON_PLACES], { cwd: top, timeout: PYTHON_LIMIT_MS });
  // One that cannot start runs no check either.
  return splitLines((await asked.catch(() => null))?.stdout ?? "");
}
