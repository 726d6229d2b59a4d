import {
  ArrowRight,
  CircleDot,
  FileText,
  FolderGit2,
  GitCommitHorizontal,
  type LucideIcon,
  SquarePen,
  SquareTerminal,
} from "lucide-react";
import { compose } from "@/components/panels/create/composer";
import { exitLook } from "@/components/parts/looks/event";
import { STAGE_LOOKS } from "@/components/parts/looks/task";
import { searchForView, type View } from "@/components/screens/views";
import { searchForIssue, navigate, searchWith, searchForWorkspace } from "@/components/store/address";
import { searchFor } from "@/components/store/selection";
import type { LabelledWorkspace } from "@/components/store/workspaces";
import type { Look } from "@/components/ui/badge";
import { copyText } from "@/components/ui/clipboard";
import { capitalised, shortHash } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import type { Hit, HitKind } from "@/lib/views/search/hits";
import type { TaskCard } from "@/lib/views/tasks/views";

/** One row of the palette. */
export interface PaletteEntry {
  key: string;
  icon: LucideIcon;
  title: string;
  id?: string;
  monospace?: boolean;
  excerpt?: string | null;
  state?: Look;
  by?: string;
  at?: string;
  shortcut?: string;
  /** What Enter does, in words. */
  verb: string;
  run: () => void;
}

const KINDS: Record<HitKind, { icon: LucideIcon; tab: string | null }> = {
  task: { icon: STAGE_LOOKS.inbox.icon, tab: null },
  issue: { icon: CircleDot, tab: null },
  report: { icon: FileText, tab: "reports" },
  commit: { icon: GitCommitHorizontal, tab: "diff" },
  command: { icon: SquareTerminal, tab: "timeline" },
};

function goTo(search: string): () => void {
  return () => navigate("pushState", search);
}

export function actionEntries(mayCreate: boolean, reachable: readonly View[]): PaletteEntry[] {
  const views = reachable.map((view) => ({
    key: `view ${view.label}`,
    icon: ArrowRight,
    title: `Go to ${view.label}`,
    verb: "Open the view",
    run: () => navigate("pushState", searchForView(view, location.search)),
  }));
  const forms = (["task", "issue"] as const).map((form) => ({
    key: `new ${form}`,
    icon: SquarePen,
    title: `New ${form}`,
    shortcut: form === "task" ? "N" : "I",
    verb: "Open the form",
    run: () => compose(form),
  }));
  return [...(mayCreate ? forms : []), ...views];
}

export function workspaceEntry({ workspace, label }: LabelledWorkspace): PaletteEntry {
  return {
    key: `workspace ${workspace}`,
    icon: FolderGit2,
    title: `Switch to ${label}`,
    verb: "Open the workspace",
    run: goTo(searchForWorkspace(workspace)),
  };
}

export function cardEntry(card: TaskCard, cards: readonly TaskCard[]): PaletteEntry {
  const { icon, label } = STAGE_LOOKS[card.stage];
  return {
    key: card.path,
    icon,
    id: shortId(card.id),
    title: card.title,
    state: { label, tone: "neutral" },
    by: card.seat,
    at: card.changedAt,
    verb: "Open the task",
    run: goTo(searchFor(card, cards)),
  };
}

/** A report's status is its writer's claim, and must not read as the stage of the same name. */
function stateWords(kind: HitKind, state: string): string {
  const words = state.replace("_", " ");
  return kind === "report" && state !== "unknown" && state !== "overridden" ? `Says ${words}` : capitalised(words);
}

/** A hit opens where it can be seen in context. One that belongs to no task has no such place, and is copied. */
export function hitEntry(hit: Hit, cards: readonly TaskCard[]): PaletteEntry {
  const { kind, id, title, excerpt, state, exit, by, at, path } = hit;
  const card = cards.find((other) => other.path === hit.task?.path);
  if (kind === "task" && card) {
    const entry = cardEntry(card, cards);
    return excerpt ? { ...entry, excerpt, run: goTo(searchWith(searchFor(card, cards), "tab", "task")) } : entry;
  }

  const { icon, tab } = KINDS[kind];
  const words = state && stateWords(kind, state);
  const row = {
    key: path ?? `${id} ${at} ${by} ${title}`,
    id: kind === "commit" ? shortHash(id) : shortId(id),
    monospace: kind === "command",
    state: exit ? exitLook(exit) : words ? { label: words, tone: "neutral" as const } : undefined,
    icon,
    title,
    excerpt,
    by,
    at,
  };
  if (kind === "issue") return { ...row, verb: "Open the issue", run: goTo(searchForIssue(id, path)) };
  if (card) {
    const run = goTo(searchWith(searchFor(card, cards), "tab", tab));
    return { ...row, verb: `Open the ${tab} of task ${shortId(card.id)}`, run };
  }
  const [what, text] = path ? ["path", path] : id ? ["hash", id] : ["command", title];
  return { ...row, verb: `Copy the ${what}`, run: () => void copyText(text) };
}
