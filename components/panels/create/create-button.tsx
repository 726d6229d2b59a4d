import { SquarePen } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useShortcut } from "@/components/ui/use-shortcut";
import { compose, useComposer, useMayCreate } from "./composer";
import { IssueForm } from "./issue-form";
import { TaskForm } from "./task-form";

export function CreateButton(): ReactNode {
  const open = useComposer((composer) => composer.open);
  const mayCreate = useMayCreate();
  useShortcut("N", () => compose("task"), mayCreate);
  useShortcut("I", () => compose("issue"), mayCreate);
  if (!mayCreate) return null;

  return (
    <>
      <Button size="small" variant="primary" title="New task (N)" aria-keyshortcuts="N" onClick={() => compose("task")}>
        <SquarePen />
        <span className="max-wide:sr-only">New task</span>
      </Button>
      <Dialog bare title="New task" className="w-2xl" open={open === "task"} onOpenChange={() => compose(null)}>
        <TaskForm />
      </Dialog>
      <Dialog bare title="New issue" open={open === "issue"} onOpenChange={() => compose(null)}>
        <IssueForm />
      </Dialog>
    </>
  );
}
