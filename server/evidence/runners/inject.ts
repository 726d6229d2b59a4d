import fs from "node:fs";
import path from "node:path";

/** The code that runs inside a check's processes. The build copies it next to the bundle. */
const INJECTED = path.join(import.meta.dirname, "injected");

/** Programs that get a stand-in on the PATH, by the script in `injected/shims` that stands in for them. */
const SHIMS = {
  node: ["node"],
  python: ["python", "python3", "pytest", "coverage", "uv", "poetry"],
  go: ["go"],
  cargo: ["cargo"],
};

/** Fills the capture's folder, and returns the variables that lead a check's runners to it. */
export function inject(capture: string, own: Record<string, string>, files: string[] | null): Record<string, string> {
  const inherited = { ...process.env, ...own };
  fs.cpSync(INJECTED, capture, { recursive: true });
  fs.mkdirSync(path.join(capture, "results"));
  fs.writeFileSync(path.join(capture, "files.json"), JSON.stringify(files));
  fs.symlinkSync(process.execPath, path.join(capture, "own-node"));
  const preload = `--require ${JSON.stringify(path.join(capture, "node/preload.cjs"))}`;
  return {
    ...own,
    HOLDPOINT_CAPTURE: capture,
    // Last, so that a preload which resolves packages, as Yarn's does, is in place.
    NODE_OPTIONS: [inherited.NODE_OPTIONS, preload].filter(Boolean).join(" "),
    PYTHONPATH: pathList(path.join(capture, "python"), inherited.PYTHONPATH),
    PATH: pathList(...writeShims(capture, inherited.PATH ?? ""), inherited.PATH),
  };
}

/** Returns their folders. A program that is not installed gets none, so that it still seems absent. */
function writeShims(capture: string, searchPath: string): string[] {
  const folders = searchPath.split(path.delimiter);
  const isInstalled = (program: string): boolean => folders.some((each) => fs.existsSync(path.join(each, program)));
  const script = (name: string): string => fs.readFileSync(path.join(capture, "shims", `${name}.sh`), "utf8");
  return Object.entries(SHIMS).map(([name, programs]) => {
    const folder = path.join(capture, "shims", name);
    fs.mkdirSync(folder);
    for (const program of programs.filter(isInstalled))
      fs.writeFileSync(path.join(folder, program), script("start") + script(name), { mode: 0o755 });
    return folder;
  });
}

function pathList(...entries: (string | undefined)[]): string {
  return entries.filter(Boolean).join(path.delimiter);
}
