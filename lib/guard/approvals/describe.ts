import type { Action } from "@/lib/activity/action";
import { headAndTail } from "@/lib/activity/redact";
import { maskSecrets } from "@/lib/activity/secrets";
import { hashValue } from "@/lib/base/digest";
import { commandsIn } from "@/lib/shell/line";
import type { ApprovalRequest } from "./approval";

/** Characters that show as nothing, or that move or reorder what is around them. */
const UNSEEN = /[^\P{Cc}\n\t]|\p{Cf}/gu;

type Described = Pick<ApprovalRequest, "digest" | "line" | "hidesCode" | "diff" | "folder">;

/** An action as ADMIN sees it, and as it is matched. The line is never cut: its end may be what matters. */
export function describeAction(action: Action, folder: string): Described {
  const exact = action.kind === "shell" ? { ...action, command: action.command.trim() } : action;
  return {
    digest: hashValue([exact, folder]),
    line: shown(actionText(exact)),
    hidesCode:
      exact.kind === "shell" && commandsIn(maskSecrets(exact.command)).length < commandsIn(exact.command).length,
    diff: action.kind === "edit" && action.diff ? headAndTail(shown(action.diff)) : null,
    folder,
  };
}

export function shown(text: string): string {
  return maskSecrets(text).replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

function actionText(action: Action): string {
  switch (action.kind) {
    case "shell":
      return action.command;
    case "read":
      return action.paths.map((path) => `read ${path}`).join("\n");
    case "edit":
      return action.writes.map(({ how, path }) => `${how} ${path}`).join("\n");
    case "tool":
      return `${action.name} ${action.input}`;
  }
}
