import { STAGES, type Stage } from "@/lib/fcop/envelope";
import type { TaskCard } from "@/lib/workspace/views";

export interface StageColumn {
  stage: Stage;
  cards: TaskCard[];
  /** How many it would hold with no filter. */
  total: number;
}

export function columnsOf(
  shown: readonly TaskCard[],
  all: readonly TaskCard[],
  standing: readonly Stage[],
): StageColumn[] {
  return STAGES.map((stage) => ({
    stage,
    cards: shown.filter((card) => card.stage === stage),
    total: all.filter((card) => card.stage === stage).length,
  })).filter(({ stage, total }) => total > 0 || standing.includes(stage));
}
