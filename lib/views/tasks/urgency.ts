import type { Verdict } from "@/lib/evidence/verdict";
import { isRetired } from "./stuck";
import type { TaskCard } from "./views";

type Reason = (card: TaskCard) => boolean;

function found(verdict: Verdict): Reason {
  return ({ evidence }) => evidence?.verdict === verdict;
}

function awaitsJudge({ stage, claim }: TaskCard): boolean {
  return stage === "review" || (stage === "active" && claim !== null);
}

/** Its place is not known yet. */
export function isUnreadClaim(card: TaskCard): boolean {
  return card.evidence === null && card.acceptance !== "void" && awaitsJudge(card);
}

function claimedBut(verdict: Verdict): Reason {
  return (card) => card.evidence?.verdict === verdict && awaitsJudge(card);
}

/** Most pressing first. Whatever contradicts "done" comes before any work that bears it out. */
const REASONS_TO_LOOK: readonly Reason[] = [
  ({ acceptance }) => acceptance === "escalated",
  claimedBut("failed"),
  ({ landing: { state }, stage }) => (state === "conflict" || state === "failing") && stage !== "archive",
  claimedBut("question"),
  claimedBut("unknown"),
  found("failed"),
  found("question"),
  claimedBut("passed"),
  awaitsJudge,
  ({ acceptance }) => acceptance === "blocked",
  ({ stage }) => stage === "active",
  ({ stage, acceptance }) => stage === "done" && acceptance === "unjudged",
  ({ stage, unlanded }) => stage === "done" && unlanded === true,
  ({ stage, priority }) => stage === "inbox" && (priority === "P0" || priority === "P1"),
  ({ stage }) => stage === "inbox",
];

/** Cards never change in place, so each is ranked once however often the board is sorted. */
const RANKS = new WeakMap<TaskCard, number>();

function rank(card: TaskCard): number {
  let place = RANKS.get(card);
  if (place === undefined) {
    const reason = card.acceptance === "void" ? -1 : REASONS_TO_LOOK.findIndex((applies) => applies(card));
    RANKS.set(card, (place = reason < 0 ? REASONS_TO_LOOK.length : reason));
  }
  return place;
}

export function byUrgency(a: TaskCard, b: TaskCard): number {
  return rank(a) - rank(b);
}

/** The most urgent first, and among equals as they came. Quicker than sorting, for a board that changes by the second. */
export function inOrderOfUrgency(cards: readonly TaskCard[]): TaskCard[] {
  const ranks = Array.from({ length: REASONS_TO_LOOK.length + 1 }, (): TaskCard[] => []);
  for (const card of cards) ranks[rank(card)]?.push(card);
  return ([] as TaskCard[]).concat(...ranks);
}

/** Among equals, the first: the cards come with the latest change first. */
export function mostUrgentCard(cards: readonly TaskCard[]): TaskCard | null {
  const candidates = cards.filter((card) => card.acceptance !== "void" && !isRetired(card));
  return inOrderOfUrgency(candidates)[0] ?? null;
}
