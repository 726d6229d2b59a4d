import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";
import type { DropAction } from "@/lib/views/board/drop";

/** A form that was asked for from outside the task panel. It waits there until that task's detail has arrived. */
const useWaiting = create<{ proposal: { path: string; action: DropAction } | null }>(() => ({ proposal: null }));

export function propose(path: string, action: DropAction): void {
  useWaiting.setState({ proposal: { path, action } });
}

/** Opens a waiting form once. One for another task is dropped: the reader has moved on. */
export function useProposal(path: string, onProposed: (action: DropAction) => void): void {
  const { proposal } = useWaiting();
  const take = useEffectEvent(() => {
    if (!proposal) return;
    useWaiting.setState({ proposal: null });
    if (proposal.path === path) onProposed(proposal.action);
  });
  useEffect(() => take(), [proposal]);
}
