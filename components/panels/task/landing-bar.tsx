import clsx from "clsx";
import { GitMerge, LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import { DecisionButton } from "@/components/panels/judgments/decision-button";
import { useMoveOn } from "@/components/panels/judgments/move-on";
import { landingLook } from "@/components/parts/looks/task";
import { useReadOnly, useWorkspace, useWriteBarrier } from "@/components/store/context";
import { useLiveLanding } from "@/components/store/live-landings";
import { TONE_TEXT } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Sentence } from "@/components/ui/sentence";
import { capitalised, code } from "@/lib/base/words";
import { describeClash, describeLanding } from "@/lib/tasks/landing";
import type { TaskCard, TaskDetail } from "@/lib/views/tasks/views";
import type { InputOf } from "@/server/commands/table";

/** The judgment that "Accept and land" gives. None where that would take an override, which needs a reason. */
function acceptanceFor({ actions, evidence, path }: TaskDetail): InputOf<"accept"> | undefined {
  const offer = actions.find(({ action }) => action === "accept");
  const allow = evidence.verdict === "question";
  return offer && (allow || !offer.override) ? { task: path, allow, seen: evidence.digest } : undefined;
}

interface LandingBarProps {
  card: TaskCard;
  detail: TaskDetail;
  inReview: boolean;
}

/** Whether the work is on main, and the way to put it there. Absent while there is nothing to say or do. */
export function LandingBar({ card, detail, inReview }: LandingBarProps): ReactNode {
  const { live, land, dismiss } = useLiveLanding(card.name);
  const moveOn = useMoveOn(card);
  const barrier = useWriteBarrier();
  const readOnly = useReadOnly();
  const branch = useWorkspace(({ info }) => info.landsOn);
  const { landing, discarded, clashes = [] } = card;

  const isWaiting =
    detail.hasDelivery && !card.verifies && !discarded && landing.state !== "landed" && landing.state !== "reverted";
  const accept = card.claim || card.stage === "review" ? acceptanceFor(detail) : undefined;
  const canLand = !readOnly && isWaiting && (card.acceptance === "accepted" || accept !== undefined);
  const look = landingLook(card, branch);
  if (!look && !canLand && !live && !landing.reason && clashes.length === 0) return null;

  const {
    label,
    tone,
    icon: Icon = GitMerge,
  } = look ?? { label: capitalised(describeLanding(card, branch)), tone: "neutral" };
  const [outcome] = live?.reply?.ok ? live.reply.result.landings : [];
  const reason = outcome?.state === landing.state ? outcome.reason : landing.reason;
  const leftovers = outcome?.leftovers;
  const leftoverNames =
    leftovers &&
    `the branch ${code(leftovers.branch)}${leftovers.worktree ? ` and the worktree ${code(leftovers.worktree)}` : ""}`;

  return (
    <section aria-label="Landing" className="shrink-0 space-y-1 border-t bg-canvas py-1.5 pr-4 pl-5 text-xs">
      <div className="flex min-h-6 items-center gap-2">
        {live?.reply === null ? (
          <>
            <output className="flex flex-1 items-center gap-1.5 font-medium">
              <LoaderCircle className="motion-safe:animate-spin" />
              {live.step}…
            </output>
            <Button size="small" onClick={live.cancel}>
              Cancel
            </Button>
          </>
        ) : (
          <>
            <output className={clsx("flex flex-1 items-center gap-1.5 font-semibold", TONE_TEXT[tone])}>
              <Icon />
              {label}
            </output>
            {canLand && (
              <DecisionButton
                size="small"
                shortcut="L"
                disabled={barrier !== null}
                title={barrier ?? "Merge it, if the checks pass on the result"}
                onPress={(byKey) => land({ accept, onLanded: () => (byKey || inReview) && moveOn("Landed") })}
              >
                {accept ? `${accept.allow ? "Allow, accept" : "Accept"} and land` : "Land"}
              </DecisionButton>
            )}
            {live && (
              <Button size="small" variant="quiet" aria-label="Close the outcome" onClick={dismiss}>
                <X />
              </Button>
            )}
          </>
        )}
      </div>
      {live?.reply?.ok === false && <RefusalNote refusal={live.reply.error} />}
      {reason && live?.reply !== null && (
        <p className="max-h-24 overflow-y-auto wrap-anywhere whitespace-pre-wrap">
          <Sentence text={reason} />
        </p>
      )}
      {clashes.map((clash) => (
        <p key={clash.name} className="wrap-anywhere text-caution">
          <Sentence text={describeClash(clash)} />
        </p>
      ))}
      {leftovers && (
        <div className="flex items-center gap-2">
          <p className="flex-1 wrap-anywhere text-muted">
            <Sentence text={`${leftovers.removed ? "Removed" : "It no longer needs"} ${leftoverNames}.`} />
          </p>
          {!leftovers.removed && (
            <Button size="small" disabled={barrier !== null} onClick={() => land({ remove: true })}>
              Remove
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
