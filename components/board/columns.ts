import { byLatestChange } from "@/components/store/selection";
import { BOARD_STAGES, STAGES, type Stage } from "@/lib/fcop/envelope";
import type { TaskCard } from "@/lib/workspace/views";

export interface StageColumn {
  stage: Stage;
  cards: TaskCard[];
}

const ALWAYS_SHOWN: ReadonlySet<Stage> = new Set(BOARD_STAGES);

export function columnsOf(cards: readonly TaskCard[]): StageColumn[] {
  const onBoard = cards.filter((card) => card.acceptance !== "void").sort(byLatestChange);
  return STAGES.map((stage) => ({ stage, cards: onBoard.filter((card) => card.stage === stage) })).filter(
    (column) => ALWAYS_SHOWN.has(column.stage) || column.cards.length > 0,
  );
}
