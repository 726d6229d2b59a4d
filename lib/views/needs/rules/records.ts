import { code } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { PAST_TENSE } from "@/lib/judgments/judgment";
import { commandLine, type Facts, type NeedDraft, reasoning } from "./need";
import { named, opening, typed } from "./words";

export function overrides({ openItems, taskNamed }: Facts): NeedDraft[] {
  return openItems.overrides.map(({ review, task, action, by, at, reason }) => {
    const known = taskNamed(task.name);
    return {
      kind: "override",
      key: [review],
      reason: `${by} ${PAST_TENSE[action].toLowerCase()} ${known ? named(known) : shortId(task.id)} on incomplete evidence`,
      detail: reason,
      since: at,
      task,
      actions: [opening("Open", task)],
      dismiss: "Acknowledge",
    };
  });
}

export function issues({ openItems }: Facts): NeedDraft[] {
  return openItems.issues.map(({ id, path, title, sender, severity, task, at, reopenedAt }) => ({
    kind: "issue",
    key: reopenedAt ? [path, reopenedAt] : [path],
    reason: `${sender} raised “${title}”${task ? ` about ${shortId(task)}` : ""} · ${severity}${reopenedAt ? " · reopened" : ""}`,
    since: reopenedAt ?? at,
    actions: [
      { label: "Open", line: commandLine("issue list"), page: { issue: id } },
      reasoning("Close issue", { command: "issue close", input: { issue: path }, asks: "How was it resolved?" }, id),
    ],
    dismiss: "Dismiss",
  }));
}

export function settingsEdits({ problems }: Facts): NeedDraft[] {
  return problems
    .filter((problem) => problem.code === "settings_waiting")
    .map(({ path, cause, since }) => ({
      kind: "settings",
      key: [cause, since],
      reason: `${code(path)}: ${cause}`,
      since: since ?? null,
      actions: [
        { label: "Read the edit", line: commandLine("config show"), page: "show_settings" },
        typed("Accept", "config accept"),
      ],
      dismiss: "Dismiss",
    }));
}
