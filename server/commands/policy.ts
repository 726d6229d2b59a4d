import os from "node:os";
import type { ParsedInputOf } from "@/lib/commands/table";
import type { Action } from "@/lib/policy/action";
import { readAction } from "@/lib/policy/read-action";
import { parseSettings } from "@/server/store/settings-file";
import type { Handlers } from "./context";

export const policyHandlers: Handlers<"classify"> = {
  classify(input, { session: { worktree, cwd }, project, workspace }) {
    const action = actionOf(input);
    const ground = { worktree, cwd, home: os.homedir() };
    const reading = readAction(action, ground, workspace.settings);
    const { waiting } = project.configuration;
    if (!waiting || waiting.fault) return reading;
    const { colour, rule, why } = readAction(action, ground, parseSettings(waiting.text));
    return colour === reading.colour ? reading : { ...reading, onceAccepted: { colour, rule, why } };
  },
};

function actionOf({ line, as }: ParsedInputOf<"classify">): Action {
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
