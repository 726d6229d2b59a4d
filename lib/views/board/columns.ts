import { STAGES, type Stage } from "@/lib/fcop/envelope";
import { inOrderOfUrgency } from "@/lib/views/tasks/urgency";
import type { TaskCard } from "@/lib/views/tasks/views";

export interface StageColumn {
  stage: Stage;
  /** The most urgent first, and among equals as they came. */
  cards: TaskCard[];
  /** How many it would hold with no filter. */
  total: number;
}

export function buildColumns(
  shown: readonly TaskCard[],
  all: readonly TaskCard[],
  standing: readonly Stage[],
  unread: Partial<Record<Stage, number>> = {},
): StageColumn[] {
  const columns = new Map(STAGES.map((stage): [Stage, StageColumn] => [stage, { stage, cards: [], total: 0 }]));
  for (const card of shown) columns.get(card.stage)?.cards.push(card);
  for (const column of columns.values()) column.cards = inOrderOfUrgency(column.cards);
  for (const card of all) (columns.get(card.stage) as StageColumn).total++;
  for (const column of columns.values()) if (column.total > 0) column.total += unread[column.stage] ?? 0;
  return [...columns.values()].filter(({ stage, total }) => total > 0 || standing.includes(stage));
}
