import { Lock } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { Sentence } from "@/components/ui/sentence";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { JudgmentAction } from "@/lib/judgments/judgment";
import type { TaskDetail } from "@/lib/workspace/views";
import { JudgeForm } from "./judge-form";
import { ACTION_VERBS } from "./looks";

/** The foot of the task panel. The form opens in it, under the evidence and never over it. */
export function JudgeBar({ detail, onOpen }: { detail: TaskDetail; onOpen: () => void }): ReactNode {
  const [action, setAction] = useState<JudgmentAction | null>(null);
  const barrier = useWriteBarrier();

  if (action) return <JudgeForm action={action} detail={detail} onClose={() => setAction(null)} />;
  if (detail.actions.length === 0 && !barrier) return null;
  return (
    <div className="flex min-h-12 shrink-0 flex-wrap items-center justify-end gap-2 border-t px-5 py-2">
      {barrier && (
        <p className="flex min-w-48 flex-1 items-center gap-2 text-xs text-muted">
          <Lock />
          <span>
            <Sentence text={barrier} />
          </span>
        </p>
      )}
      {detail.actions.map((offer) => (
        <ActionButton
          key={offer.action}
          {...offer}
          enabled={barrier === null}
          onPress={() => {
            setAction(offer.action);
            onOpen();
          }}
        />
      ))}
    </div>
  );
}

interface ActionButtonProps {
  action: JudgmentAction;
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
