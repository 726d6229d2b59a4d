import { create } from "zustand";
import { useWorkspace } from "@/components/store/context";
import { BLANK_ISSUE, BLANK_TASK, type IssueFormValues, type TaskFormValues } from "./drafts";

interface Composer {
  open: "task" | "issue" | null;
  task: TaskFormValues;
  issue: IssueFormValues;
}

/** Drafts live outside the dialog, so closing it to look something up loses no typing. */
export const useComposer = create<Composer>(() => ({ open: null, task: BLANK_TASK, issue: BLANK_ISSUE }));

/** Opens a form from anywhere on the page. Null closes it. */
export function compose(open: Composer["open"]): void {
  useComposer.setState({ open });
}

export function editTask(change: Partial<TaskFormValues>): void {
  useComposer.setState(({ task }) => ({ task: { ...task, ...change } }));
}

export function editIssue(change: Partial<IssueFormValues>): void {
  useComposer.setState(({ issue }) => ({ issue: { ...issue, ...change } }));
}

export function useMayCreate(): boolean {
  return useWorkspace(({ info }) => info.format !== null && info.readOnly === null);
}
