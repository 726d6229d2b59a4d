import { byTime, type Exit } from "@/lib/activity/event";
import { clipped, oneLine } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { findExcerpt, folded, holdsAll } from "./terms";

export const LONGEST_QUERY = 200;

export const HIT_KINDS = ["task", "issue", "report", "commit", "command"] as const;
export type HitKind = (typeof HIT_KINDS)[number];

const TITLE_LENGTH = 1000;

export interface Hit {
  kind: HitKind;
  /** An envelope's id or a commit's hash. Empty for a command. */
  id: string;
  /** A title, a commit's subject or a command line. */
  title: string;
  /** The words around a match that the title does not show. */
  excerpt: string | null;
  /** A task's stage, an issue's `open` or `closed`, a report's status. */
  state: string | null;
  /** How a command's latest run ended. */
  exit: Exit | null;
  by: string;
  at: string;
  path: string | null;
  /** The task that it is, or belongs to. */
  task: { id: string; name: string; path: string } | null;
}

/** Something that can be found. */
export interface Candidate extends Omit<Hit, "excerpt"> {
  body: string;
}

export interface Findings {
  /** By kind, and best first within each. */
  hits: Hit[];
  /** How many match, before the limit. */
  totals: Record<HitKind, number>;
  /** What could not be searched. */
  gaps: string[];
}

/** The best `limit` of each kind. The kind with the closest match comes first. */
export function find(
  candidates: readonly Candidate[],
  terms: readonly string[],
  limit: number,
): Omit<Findings, "gaps"> {
  const ranked = candidates
    .map((candidate) => ({ candidate, closeness: rankCandidate(candidate, terms) }))
    .filter(({ closeness }) => closeness > 0)
    .sort((a, b) => b.closeness - a.closeness || byTime(b.candidate, a.candidate));
  const groups = HIT_KINDS.map((kind) => ({ kind, all: ranked.filter(({ candidate }) => candidate.kind === kind) }));
  return {
    hits: groups
      .toSorted((a, b) => (b.all[0]?.closeness ?? 0) - (a.all[0]?.closeness ?? 0))
      .flatMap(({ all }) => all.slice(0, limit).map(({ candidate }) => toHit(candidate, terms))),
    totals: Object.fromEntries(groups.map(({ kind, all }) => [kind, all.length])) as Findings["totals"],
  };
}

/** 3 for its id, 2 for its title, 1 for anywhere, 0 for no match. */
function rankCandidate(candidate: Candidate, terms: readonly string[]): number {
  const { kind, id, title, body } = candidate;
  const isName = nameTest(candidate);
  const rest = terms.filter((term) => !isName(term));
  if (rest.length < terms.length && holdsAll(`${title}\n${body}`, rest)) return 3;
  if (holdsAll(title, terms)) return 2;
  // Short numbers and words would be found by chance in every date and hash.
  const unnamed = terms.filter((term) => kind === "commit" || !/\d{6}/.test(term) || !holdsAll(id, [term]));
  return holdsAll(`${title}\n${body}`, unnamed) ? 1 : 0;
}

function nameTest({ kind, id, path }: Candidate): (term: string) => boolean {
  if (kind === "command") return () => false;
  if (kind === "commit") return (term) => term.length >= 6 && id.startsWith(term);
  const file = folded(path ?? "").replace(/\.md$/, "");
  const names = [folded(id), file, file.slice(file.lastIndexOf("/") + 1)];
  const number = folded(shortId(id));
  return (term) => names.includes(term.replace(/\.md$/, "")) || number === term.replace(/^#/, "").padStart(3, "0");
}

function toHit({ body, title, ...rest }: Candidate, terms: readonly string[]): Hit {
  const unseen = terms.filter((term) => !holdsAll(title, [term]));
  return { ...rest, title: clipped(oneLine(title), TITLE_LENGTH), excerpt: findExcerpt(body, unseen) };
}
