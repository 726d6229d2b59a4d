import os from "node:os";
import path from "node:path";
import { AGENT_VARIABLES } from "@/server/tools/caller";

const PERSONAL = /^(GIT_|NODE_OPTIONS$|NODE_TEST_CONTEXT$)/;

/** An environment that belongs to no agent, has none of the user's git settings, and finds this Node. */
export function neutral(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !AGENT_VARIABLES.includes(name) && !PERSONAL.test(name));
  return {
    ...(Object.fromEntries(kept) as NodeJS.ProcessEnv),
    PATH: [path.dirname(process.execPath), env.PATH].join(path.delimiter),
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    // Git reads the user's ignore file even when it reads no settings.
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "core.excludesFile",
    GIT_CONFIG_VALUE_0: os.devNull,
  };
}
