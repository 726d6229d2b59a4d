import clsx from "clsx";
import { Lock } from "lucide-react";
import { useState, type ReactNode } from "react";
import { ExportButton } from "@/components/parts/export-button";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import { useMoment } from "@/components/store/moment";
import { Sentence } from "@/components/ui/sentence";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { Decision } from "@/lib/fcop/judgment-record";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { AmendForm } from "./amend-form";
import { ArchiveForm } from "./archive-form";
import { Decisions } from "./decisions";
import { JudgeForm } from "./judge-form";
import { MoreActionForm } from "./more-action-form";
import { MoreMenu, type MoreAction } from "./more-menu";
import { NoteField } from "./note-field";
import { useProposal } from "./proposal";
import { ReassignForm } from "./reassign-form";

interface JudgeBarProps {
  detail: TaskDetail;
  inReview: boolean;
  onOpen?: () => void;
  /** What stands at the bar's other end. */
  children: ReactNode;
}

type Offered = Decision | MoreAction;

/** Keeps the buttons on one line as the panel narrows. */
const TIGHTENING = "[&_kbd]:@max-[41rem]:hidden [&>button]:@max-2xl:px-2 [&>button]:@max-xl:text-xs";

/** The foot of the task panel. The form opens in it, under the evidence and never over it. */
export function JudgeBar({ detail, inReview, onOpen, children }: JudgeBarProps): ReactNode {
  const [form, setForm] = useState<{ action: Offered; movesOn: boolean } | null>(null);
  const barrier = useWriteBarrier();
  const readOnly = useReadOnly();
  const isPast = useMoment() !== null;

  function open(action: Offered, byKey = false): void {
    setForm({ action, movesOn: byKey || inReview });
    onOpen?.();
  }

  const close = (): void => setForm(null);
  useProposal(detail.path, open);
  useShortcut("Escape", close, form !== null);

  if (form) {
    return (
      <div key={form.action} ref={reveal} className="shrink-0 border-t bg-canvas px-5 py-2.5">
        <ActionForm {...form} detail={detail} onClose={close} />
      </div>
    );
  }
  return (
    <div
      className={clsx(
        "@container flex min-h-12 shrink-0 flex-wrap items-center justify-end gap-1.5 border-t px-4 py-2",
        TIGHTENING,
      )}
    >
      {barrier && (
        <p className={clsx("flex items-center gap-2 text-xs text-muted", readOnly ? "flex-1" : "basis-full")}>
          <Lock />
          <span>
            <Sentence text={barrier} />
          </span>
        </p>
      )}
      {children}
      {!isPast && (
        <ExportButton scope={{ task: detail.path }} title="Download this task’s evidence package">
          <span className={clsx(!readOnly && "@max-2xl:sr-only")}>Export</span>
        </ExportButton>
      )}
      {!readOnly && (
        <>
          {inReview && detail.actions.some(({ action }) => action === "block") && <NoteField detail={detail} />}
          <Decisions detail={detail} inReview={inReview} onOpenForm={open} />
          <MoreMenu detail={detail} enabled={barrier === null} onChoose={open} />
        </>
      )}
    </div>
  );
}

/** Where the panes are stacked, bringing the evidence into view may have pushed the form out of it. */
function reveal(form: HTMLElement | null): void {
  form?.querySelector<HTMLElement>("input, textarea, [type=submit]")?.focus();
  requestAnimationFrame(() => form?.scrollIntoView({ block: "nearest" }));
}

interface ActionFormProps {
  action: Offered;
  movesOn: boolean;
  detail: TaskDetail;
  onClose: () => void;
}

function ActionForm({ action, movesOn, ...props }: ActionFormProps): ReactNode {
  switch (action) {
    case "block":
    case "release":
    case "accept":
      return <JudgeForm action={action} movesOn={movesOn} {...props} />;
    case "amend":
      return <AmendForm {...props} />;
    case "reassign":
      return <ReassignForm {...props} />;
    case "archive":
      return <ArchiveForm {...props} />;
    case "cancel":
    case "reopen":
      return <MoreActionForm action={action} {...props} />;
  }
}
