import fs from "node:fs";
import path from "node:path";

/** A path is taken from the project root, so that it means the same in every worktree. A bare name is on the PATH. */
export function findProgram(program: string, root: string): string | undefined {
  const folders = program.includes("/") ? [root] : (process.env.PATH?.split(path.delimiter) ?? []);
  return folders.map((folder) => path.resolve(folder, program)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
