import os from "node:os";
import type { Action } from "@/lib/activity/action";
import type { ParsedInputOf } from "@/lib/commands/table";
import { readAction } from "@/lib/guard/policy/read-action";
import { parseSettings } from "@/server/store/settings-file";
import type { Handlers } from "./define";

export const policyHandlers: Handlers<"classify"> = {
  classify(input, { session: { worktree, cwd }, project, workspace }) {
    const action = toAction(input);
    const folders = { worktree, cwd, home: os.homedir() };
    const reading = readAction(action, folders, workspace.settings);
    const { waiting } = project.configuration;
    if (!waiting || waiting.fault) return reading;
    const { colour, rule, why } = readAction(action, folders, parseSettings(waiting.text));
    return colour === reading.colour ? reading : { ...reading, onceAccepted: { colour, rule, why } };
  },
};

function toAction({ line, as }: ParsedInputOf<"classify">): Action {
  switch (as) {
    case "shell":
      return { kind: "shell", command: line };
    case "tool":
      return { kind: "tool", name: line, input: "{}" };
    case "read":
      return { kind: "read", paths: [line] };
    case "write":
      return { kind: "edit", writes: [{ path: line, how: "edit" }] };
  }
}
