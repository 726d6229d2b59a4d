import clsx from "clsx";
import { GitBranch, GitFork, RotateCcw, ScanSearch, Split, TriangleAlert, CirclePause, Hourglass } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { verdictLook } from "@/components/parts/looks/evidence";
import { OVERRIDE } from "@/components/parts/looks/judgment";
import { acceptanceLook, claimLook, landingLook, routeLabel, STAGE_LOOKS } from "@/components/parts/looks/task";
import { useSenderMismatch } from "@/components/parts/sender-mismatch";
import { useWorkspace } from "@/components/store/context";
import { useNow } from "@/components/store/use-now";
import { Badge, type Look, TONE_TEXT } from "@/components/ui/badge";
import { Age } from "@/components/ui/time";
import { count, listed } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { describeClash } from "@/lib/tasks/landing";
import { toSurroundings } from "@/lib/views/needs/needs";
import { whyStuck } from "@/lib/views/tasks/stuck";
import type { TaskCard } from "@/lib/views/tasks/views";

export interface CardProps {
  card: TaskCard;
  selected: boolean;
  onSelect: (card: TaskCard) => void;
}

export const Card = memo(function Card({ card, selected, onSelect }: CardProps): ReactNode {
  const { label: stage, icon: StageIcon } = STAGE_LOOKS[card.stage];
  return (
    <div className="@container px-1 pt-px pb-1.5">
      <button
        data-task={card.id}
        data-file={card.path}
        aria-current={selected}
        onClick={() => onSelect(card)}
        className={clsx(
          "grid w-full grid-cols-1 gap-1 rounded-lg border bg-raised px-2.5 py-2 text-left",
          selected ? "border-accent ring-1 ring-accent" : "hover:border-line-strong",
        )}
      >
        <span className="flex items-center gap-1 text-2xs text-muted">
          <StageIcon aria-label={`In ${stage}`} className="size-3" />
          <span title={card.id} className="truncate font-medium tracking-tight">
            {shortId(card.id)}
          </span>
          {(card.priority === "P0" || card.priority === "P1") && (
            <span className="font-semibold text-ink">{card.priority}</span>
          )}
          <span className="ml-auto">
            <Age since={card.changedAt} />
          </span>
        </span>
        <span title={card.title} className="line-clamp-3 leading-snug font-medium wrap-anywhere">
          {card.title}
        </span>
        <span className="text-2xs wrap-anywhere text-muted">{routeLabel(card)}</span>
        <Marks card={card} />
        <WhyStuck card={card} />
      </button>
    </div>
  );
});

function Marks({ card }: { card: TaskCard }): ReactNode {
  const claim = claimLook(card);
  const landing = landingLook(card);
  const mismatch = useSenderMismatch(card.path);
  const awaitsNoJudgment = card.acceptance === "unjudged" && !claim && ["inbox", "active"].includes(card.stage);
  return (
    <span className="mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1 empty:hidden @max-[8rem]:[&_svg]:hidden">
      {card.evidence && <Badge {...verdictLook(card.evidence.verdict, claim !== null)} title={card.evidence.summary} />}
      {card.problems.length > 0 && (
        <Mark
          tone="caution"
          icon={TriangleAlert}
          label={count(card.problems.length, "problem")}
          title={card.problems.join("\n")}
        />
      )}
      {mismatch && <Mark tone="caution" icon={TriangleAlert} label="Sender differs" title={mismatch.cause} />}
      {card.verifies && <Mark tone="neutral" icon={ScanSearch} label={`Verifies ${shortId(card.verifies.id)}`} />}
      {card.branchOf && <Mark tone="neutral" icon={GitBranch} label="Branch" title={`Of ${card.branchOf}`} />}
      {card.branches && (
        <Mark tone="neutral" icon={GitFork} label={card.branches === 1 ? "1 branch" : `${card.branches} branches`} />
      )}
      {(card.attempt ?? 0) > 1 && <Mark tone="neutral" icon={RotateCcw} label={`Attempt ${card.attempt}`} />}
      {claim && <Mark {...claim} />}
      {!awaitsNoJudgment && (
        <Mark {...acceptanceLook(card)} title={card.verdict ? `By ${card.verdict.by}` : undefined} />
      )}
      {card.verdict?.override && <Mark {...OVERRIDE} />}
      {landing && <Mark {...landing} title={card.landing.reason} />}
      {card.clashes && (
        <Mark
          tone="caution"
          icon={Split}
          label={`Conflicts with ${listed(
            card.clashes.map(({ id }) => shortId(id)),
            3,
          )}`}
          title={card.clashes.map(describeClash).join("\n")}
        />
      )}
    </span>
  );
}

/** The verdict is a card's one badge, and its only green. */
function Mark({ label, tone, icon: Icon, title }: Look & { title?: string }): ReactNode {
  const colour = tone === "fail" || tone === "caution" ? TONE_TEXT[tone] : "text-muted";
  return (
    <span title={title} className={clsx("flex items-center gap-1 text-2xs", colour)}>
      {Icon && <Icon className="size-3 shrink-0" />}
      {label}
    </span>
  );
}

/** The foot of a card that is not moving. */
function WhyStuck({ card }: { card: TaskCard }): ReactNode {
  const now = useNow();
  const [cause, text] = useWorkspace(
    useShallow((state) => {
      const stuck = whyStuck(card, toSurroundings(state, now));
      return [stuck?.cause, stuck?.text] as const;
    }),
  );
  if (!cause) return null;
  const Icon = cause === "waiting" ? Hourglass : CirclePause;
  return (
    <span
      data-stuck={cause}
      title={text}
      className={clsx(
        "mt-0.5 flex gap-1 border-t pt-1.5 text-2xs",
        cause === "waiting" ? "text-muted" : "text-caution",
      )}
    >
      <Icon className="mt-0.5 size-3 shrink-0 @max-[8rem]:hidden" />
      <span className="line-clamp-3 wrap-anywhere">{text}</span>
    </span>
  );
}
