import clsx from "clsx";
import { Lock } from "lucide-react";
import { useState, type ReactNode } from "react";
import { ExportButton } from "@/components/parts/export-button";
import { ACTION_VERBS } from "@/components/parts/looks/judgment";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import { useMoment } from "@/components/store/moment";
import { Button } from "@/components/ui/button";
import { Sentence } from "@/components/ui/sentence";
import { useShortcut } from "@/components/ui/use-shortcut";
import { DECIDING_ACTIONS, type Decision } from "@/lib/fcop/judgment-record";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { AllowButton } from "./allow-button";
import { AmendForm } from "./amend-form";
import { ArchiveForm } from "./archive-form";
import { JudgeForm } from "./judge-form";
import { MoreActionForm } from "./more-action-form";
import { MoreMenu, type MoreAction } from "./more-menu";
import { useProposal } from "./proposal";
import { ReassignForm } from "./reassign-form";

interface JudgeBarProps {
  detail: TaskDetail;
  onOpen: () => void;
  /** What stands at the bar's other end. */
  children: ReactNode;
}

type Offered = Decision | MoreAction;

/** Keeps the buttons on one line as the panel narrows. */
const TIGHTENING = "[&_kbd]:@max-[41rem]:hidden [&>button]:@max-2xl:px-2 [&>button]:@max-xl:text-xs";

/** The foot of the task panel. The form opens in it, under the evidence and never over it. */
export function JudgeBar({ detail, onOpen, children }: JudgeBarProps): ReactNode {
  const [action, setAction] = useState<Offered | null>(null);
  const barrier = useWriteBarrier();
  const readOnly = useReadOnly();
  const isPast = useMoment() !== null;

  const skipsReview = detail.origin === "session" && detail.actions.some((offer) => offer.action === "accept");

  function open(chosen: Offered): void {
    setAction(chosen);
    onOpen();
  }

  const close = (): void => setAction(null);
  useProposal(detail.path, open);
  useShortcut("Escape", close, action !== null);

  if (action) {
    return (
      <div key={action} ref={reveal} className="shrink-0 border-t bg-canvas px-5 py-2.5">
        <ActionForm action={action} detail={detail} onClose={close} />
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
          <AllowButton detail={detail} enabled={barrier === null} />
          {DECIDING_ACTIONS.map((verdict) => {
            const offer = detail.actions.find((offered) => offered.action === verdict);
            if (verdict === "release" && skipsReview) return null;
            // Allow stands in for an override.
            if (offer?.override && detail.evidence.verdict === "question") return null;
            return (
              offer && (
                <ActionButton
                  key={verdict}
                  action={verdict}
                  override={offer.override}
                  enabled={barrier === null}
                  onPress={() => open(verdict)}
                />
              )
            );
          })}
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

function ActionForm({ action, ...props }: { action: Offered; detail: TaskDetail; onClose: () => void }): ReactNode {
  switch (action) {
    case "block":
    case "release":
    case "accept":
      return <JudgeForm action={action} {...props} />;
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

interface ActionButtonProps {
  action: Decision;
  override: boolean;
  enabled: boolean;
  onPress: () => void;
}

/** All look alike: which one to press is the judge's to say. */
function ActionButton({ action, override, enabled, onPress }: ActionButtonProps): ReactNode {
  const { verb, key } = ACTION_VERBS[action];
  useShortcut(key, onPress, enabled);
  return (
    <Button shortcut={key} disabled={!enabled} onClick={onPress}>
      {override ? `${verb} anyway…` : `${verb}…`}
    </Button>
  );
}
