import { BOARD_STAGES, PRIORITIES, type Stage } from "@/lib/fcop/envelope";
import { isRetired } from "@/lib/views/tasks/stuck";
import type { TaskCard } from "@/lib/views/tasks/views";

interface Option {
  label: string;
  matches: (card: TaskCard) => boolean;
}

interface Scope extends Option {
  /** The columns that stand even when they are empty. */
  stages: readonly Stage[];
}

const isVoid = (card: TaskCard): boolean => card.acceptance === "void";

function within(label: string, stages: readonly Stage[]): Scope {
  return { label, stages, matches: (card) => stages.includes(card.stage) && !isVoid(card) && !isRetired(card) };
}

function only(label: string, stage: Stage): Scope {
  return { label, stages: [stage], matches: (card) => card.stage === stage };
}

export const USUAL_SCOPE: Scope = {
  label: "All tasks",
  stages: BOARD_STAGES,
  matches: (card) => !isVoid(card) && !isRetired(card),
};

/** Which tasks are looked at. The other filters narrow these, and "n of m" counts against them. */
export const SCOPES: ReadonlyMap<string, Scope> = new Map([
  ["open", within("Open", ["inbox", "active", "review"])],
  ["archive", only("Archive", "archive")],
  ["history", only("History", "history")],
  ["cancelled", { label: "Cancelled", stages: [], matches: isVoid }],
  ["past", { label: "Past sessions", stages: [], matches: isRetired }],
]);

/** A task whose evidence was not read matches none of the evidence states. */
export const STATES: ReadonlyMap<string, Option> = new Map<string, Option>([
  ["claimed", { label: "Claims done", matches: ({ claim }) => claim !== null }],
  ["unjudged", { label: "Not judged", matches: ({ acceptance }) => acceptance === "unjudged" }],
  ["blocked", { label: "Blocked", matches: ({ acceptance }) => acceptance === "blocked" }],
  ["escalated", { label: "Escalated", matches: ({ acceptance }) => acceptance === "escalated" }],
  ["released", { label: "Released", matches: ({ acceptance }) => acceptance === "released" }],
  ["accepted", { label: "Accepted", matches: ({ acceptance }) => acceptance === "accepted" }],
  ["override", { label: "By override", matches: ({ verdict }) => verdict?.override === true }],
  [
    "complete",
    { label: "Evidence complete", matches: ({ evidence: rows }) => !!rows?.total && rows.met === rows.total },
  ],
  ["incomplete", { label: "Evidence incomplete", matches: ({ evidence: rows }) => !!rows && rows.met < rows.total }],
  ["failed", { label: "Evidence failed", matches: ({ evidence: rows }) => !!rows && rows.failed > 0 }],
]);

export const FILTER_PARAMETERS = ["show", "for", "priority", "state"] as const;
const BOARD_PARAMETERS = [...FILTER_PARAMETERS, "layout", "sort"] as const;

/** Each is "" where nothing is chosen. */
export type Filter = Record<(typeof FILTER_PARAMETERS)[number], string>;

/** A value that means nothing is dropped, so no unseen filter hides a task. */
export function parseFilter(search: string): Filter {
  const params = new URLSearchParams(search);
  const knownValue = (name: string, known: Iterable<string>): string =>
    [...known].find((value) => value.toLowerCase() === params.get(name)?.toLowerCase()) ?? "";
  return {
    show: knownValue("show", SCOPES.keys()),
    for: params.get("for") ?? "",
    priority: knownValue("priority", PRIORITIES),
    state: knownValue("state", STATES.keys()),
  };
}

export function filterScope({ show }: Filter): Scope {
  return SCOPES.get(show) ?? USUAL_SCOPE;
}

export function narrows(filter: Filter): boolean {
  return Boolean(filter.for || filter.priority || filter.state);
}

/** A role stands for its slots too: `DEV` finds `DEV.2`. */
export function narrowed(cards: readonly TaskCard[], filter: Filter): readonly TaskCard[] {
  if (!narrows(filter)) return cards;
  const role = `${filter.for.toUpperCase()}.`;
  const state = STATES.get(filter.state);
  return cards.filter(
    (card) =>
      (!filter.for || `${card.seat.toUpperCase()}.`.startsWith(role)) &&
      (!filter.priority || card.priority === filter.priority) &&
      (!state || state.matches(card)),
  );
}

/** `search`, with the board's filters and layout as `current` has them. */
export function keepingBoard(search: string, current: string): string {
  const params = new URLSearchParams(search);
  for (const [name, value] of new URLSearchParams(current)) {
    if (BOARD_PARAMETERS.some((kept) => kept === name)) params.set(name, value);
  }
  return `?${params.toString()}`;
}
