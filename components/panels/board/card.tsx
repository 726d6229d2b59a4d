import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { cardBadge } from "@/components/parts/looks/card";
import { OVERRIDE } from "@/components/parts/looks/judgment";
import { acceptanceLook, claimLook, landingLook, routeLabel, senderLabel } from "@/components/parts/looks/task";
import { useSenderMismatch } from "@/components/parts/sender-mismatch";
import { useWorkspace } from "@/components/store/context";
import { useNow } from "@/components/store/use-now";
import { Badge, type Look } from "@/components/ui/badge";
import { Age } from "@/components/ui/time";
import { count, listed } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { describeClash } from "@/lib/tasks/landing";
import { toSurroundings } from "@/lib/views/needs/needs";
import { whyStuck } from "@/lib/views/tasks/stuck";
import type { Cause, TaskCard } from "@/lib/views/tasks/views";

export interface CardProps {
  card: TaskCard;
  selected: boolean;
  onSelect: (card: TaskCard) => void;
}

export const Card = memo(function Card({ card, selected, onSelect }: CardProps): ReactNode {
  const branch = useWorkspace((state) => state.info.landsOn);
  const badge = cardBadge(card, branch);
  const standing = [card.claim && claimLook(card), judgmentLook(card)].find(
    (look) => look && look.label !== badge?.label,
  );
  const isSettled = card.landing.state === "landed" && card.evidence === null;
  return (
    <div className="@container px-0.75 pt-px pb-1.25">
      <button
        data-task={card.id}
        data-file={card.path}
        aria-current={selected}
        onClick={() => onSelect(card)}
        className={clsx(
          "grid w-full grid-cols-1 gap-0.75 rounded-lg border px-2 py-1.5 text-left text-2xs text-muted",
          !isSettled && "bg-raised",
          selected ? "border-accent ring-1 ring-accent" : "hover:border-line-strong",
        )}
      >
        <span
          title={card.title}
          className={clsx("line-clamp-2 text-xs font-medium wrap-anywhere", !isSettled && "text-ink")}
        >
          {card.title}
        </span>
        <span className="flex gap-1.5">
          <span title={`${card.id}, ${routeLabel(card)}`} className="truncate tabular-nums">
            {shortId(card.id)}
            <span className={standing ? "@max-[12.5rem]:hidden" : undefined}> · {card.seat}</span>
            {standing && ` · ${standing.label}`}
          </span>
          {(card.priority === "P0" || card.priority === "P1") && (
            <span className="font-semibold text-ink">{card.priority}</span>
          )}
          <span className="ml-auto">
            <Age since={card.changedAt} />
          </span>
        </span>
        <span className="flex flex-wrap items-center gap-x-1.5 empty:hidden">
          {badge && <Badge {...badge} />}
          <Remarks card={card} said={[badge?.label, standing?.label]} branch={branch} />
        </span>
        <WhyStuck card={card} />
      </button>
    </div>
  );
});

/** Open work is expected to have no judgment yet. */
function judgmentLook(card: TaskCard): Look | null {
  return card.acceptance !== "unjudged" || card.stage === "done" ? acceptanceLook(card) : null;
}

interface RemarksProps {
  card: TaskCard;
  /** The labels that the card shows already. */
  said: (string | undefined)[];
  branch?: string;
}

interface Remark {
  label: string;
  title?: string;
  warns?: boolean;
}

/** All else worth knowing, in plain words that leave the eye to the badge. */
function Remarks({ card, said, branch }: RemarksProps): ReactNode {
  const mismatch = useSenderMismatch(card.path);
  const { problems, clashes, verifies, branchOf, branches, attempt = 0 } = card;
  const remarks: (Remark | false | null | undefined)[] = [
    judgmentLook(card),
    card.verdict?.override && { ...OVERRIDE, warns: true },
    landingLook(card, branch),
    problems.length > 0 && { label: count(problems.length, "problem"), title: problems.join("\n"), warns: true },
    mismatch && { label: "Sender differs", title: mismatch.cause, warns: true },
    senderLabel(card) !== card.sender && { label: `From ${senderLabel(card)}` },
    verifies && { label: `Verifies ${shortId(verifies.id)}` },
    typeof branchOf === "string" && { label: "Branch", title: `Of ${branchOf}` },
    branches !== undefined && branches > 0 && { label: branches === 1 ? "1 branch" : `${branches} branches` },
    attempt > 1 && { label: `Attempt ${attempt}` },
    clashes && {
      label: `Conflicts with ${listed(
        clashes.map(({ id }) => shortId(id)),
        3,
      )}`,
      title: clashes.map(describeClash).join("\n"),
      warns: true,
    },
  ];
  return remarks.map(
    (remark) =>
      remark &&
      !said.includes(remark.label) && (
        <span key={remark.label} title={remark.title} className={clsx("wrap-anywhere", remark.warns && "text-caution")}>
          {remark.label}
        </span>
      ),
  );
}

/** The remarks say these already, of the card's own task. */
const REMARKED: readonly Cause[] = ["unjudged", "blocked", "escalated"];

/** The foot of a card that is not moving. */
function WhyStuck({ card }: { card: TaskCard }): ReactNode {
  const now = useNow();
  const [cause, text] = useWorkspace(
    useShallow((state) => {
      const stuck = whyStuck(card, toSurroundings(state, now));
      const isRemarked = stuck?.through.length === 0 && REMARKED.includes(stuck.cause);
      return isRemarked ? [] : ([stuck?.cause, stuck?.text] as const);
    }),
  );
  if (!cause) return null;
  return (
    <span
      data-stuck={cause}
      title={text}
      className={clsx("line-clamp-2 wrap-anywhere", cause !== "waiting" && "text-caution")}
    >
      {text}
    </span>
  );
}
