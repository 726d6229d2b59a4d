import { shortId } from "@/lib/fcop/names";
import type { TaskCard } from "@/lib/views/tasks/views";

/** A task as the address names it: by name, which survives a move, and by file only where names repeat. */
export interface Selection {
  task: string;
  file: string | null;
}

export function parseSelection(search: string): Selection | null {
  const params = new URLSearchParams(search);
  const task = params.get("task");
  return task ? { task, file: params.get("file") } : null;
}

export function searchFor(card: TaskCard, cards: readonly TaskCard[]): string {
  const params = new URLSearchParams({ task: card.name });
  if (cards.some((other) => other.name === card.name && other.path !== card.path)) params.set("file", card.path);
  return `?${params.toString()}`;
}

export function findSelected({ task, file }: Selection, cards: readonly TaskCard[]): TaskCard | null {
  const named = cards.filter((card) => card.name === task);
  const matches = named.length > 0 ? named : cards.filter((card) => card.id === task || shortId(card.id) === task);
  return matches.find((card) => card.path === file) ?? matches[0] ?? null;
}
