import path from "node:path";

/** The variables that load a script, named from this folder, into the program. */
export function preloading(script: string, variables: Record<string, string> = {}) {
  return { ...variables, NODE_OPTIONS: `--require ${JSON.stringify(path.resolve(__dirname, script))}` };
}
