import type { Sandbox } from "@/e2e/support/sandbox";
import type { Stage } from "@/lib/fcop/envelope";
import type { Task } from "@/lib/views/tasks/views";

/** PM sends DEV a task. */
export function dispatch(project: Sandbox, title: string, ...terms: string[]): Promise<Task> {
  return project.json(["task", "new", "--to", "DEV", "--title", title, ...terms], { as: "pm" });
}

/** PM sends DEV a task, and DEV claims it. */
export async function begin(project: Sandbox, title: string, ...terms: string[]): Promise<Task> {
  const { id } = await dispatch(project, title, ...terms);
  return project.json(["task", "claim", id], { as: "dev" });
}

/** Writes a task as a person would in an editor. */
export function writeTask(project: Sandbox, stage: Stage, number: number, title: string): { id: string; path: string } {
  const id = `TASK-20260425-${String(number).padStart(3, "0")}`;
  const path = `fcop/_lifecycle/${stage}/${id}-PM-to-DEV.md`;
  project.write(
    path,
    `---\nprotocol: fcop\nversion: 1\nsender: PM\nrecipient: DEV\nsubject: ${title}\n---\n\nBy hand.\n`,
  );
  return { id, path };
}
