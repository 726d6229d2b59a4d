import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { navigate } from "@/components/store/address";
import { useClient } from "@/components/store/context";
import { REVIEW, searchForReview } from "@/components/store/review";
import { findSelected, parseSelection, searchFor } from "@/components/store/selection";
import { shortId } from "@/lib/fcop/names";
import { keepingBoard } from "@/lib/views/board/filter";
import { listNeeds } from "@/lib/views/needs/needs";
import { isUnreadClaim } from "@/lib/views/tasks/urgency";
import { HEARD_AT_NEXT_PROMPT } from "@/lib/tasks/session";
import type { Task } from "@/lib/views/tasks/views";
import { ACTION_LOOKS } from "@/components/parts/looks/judgment";

const SHOWN_MS = 5000;

const useLastDecision = create<{ text: string | null; timer?: number }>(() => ({ text: null }));

function announce(text: string): void {
  clearTimeout(useLastDecision.getState().timer);
  const timer = window.setTimeout(() => useLastDecision.setState({ text: null }), SHOWN_MS);
  useLastDecision.setState({ text, timer });
}

/** Gives the way to say what was done to a task, such as "Accepted", and to open the next thing that needs the person. */
export function useMoveOn(task: Pick<Task, "id" | "name" | "origin">): (done: string) => void {
  const { feed } = useClient();
  return (done) => {
    const state = feed.getState().snapshot?.state;
    const selection = parseSelection(location.search);
    // The reader may have gone elsewhere while the command ran.
    if (!state || !selection || findSelected(selection, state.tasks)?.name !== task.name) return;
    const needs = listNeeds(state, Date.now()).filter((need) => need.task?.name !== task.name);
    const isReading = state.tasks.some((card) => card.name !== task.name && isUnreadClaim(card));
    const rest = needs.length === 0 && !isReading ? " Nothing else needs you." : "";
    const awaitsPrompt = done === ACTION_LOOKS.block.label && task.origin === "session";
    announce(`${done} ${shortId(task.id)}.${awaitsPrompt ? ` ${HEARD_AT_NEXT_PROMPT}` : rest}`);
    if (needs.length === 0) return;

    const next = needs.find((need) => need.task)?.task;
    const card = state.tasks.find(({ name }) => name === next?.name);
    const search = card ? keepingBoard(searchFor(card, state.tasks), location.search) : location.search;
    const staysInReview = new URLSearchParams(location.search).has(REVIEW) && card?.claim;
    navigate("pushState", searchForReview(search, staysInReview ? "all" : null));
  };
}

export function LastDecision(): ReactNode {
  const { text } = useLastDecision();
  return (
    <output aria-label="Last decision" className="pointer-events-none relative block">
      {text && (
        <span className="absolute right-4 bottom-2 z-10 flex items-center gap-1.5 rounded-md bg-ink px-2.5 py-1.5 text-xs font-medium text-surface shadow-lg">
          <Check />
          {text}
        </span>
      )}
    </output>
  );
}
