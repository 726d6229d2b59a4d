import clsx from "clsx";
import type { ReactNode } from "react";
import { ConcernText, concernTone } from "@/components/parts/concern";
import type { Tone } from "@/components/ui/badge";
import { Sentence } from "@/components/ui/sentence";
import type { Place } from "@/lib/evidence/change/diff";
import type { Concern } from "@/lib/evidence/finding-titles";

/** A finding, or a comment that a judge has sent. */
export type Note = Place & ({ concern: Concern } | { by: string; text: string });

const EDGES: Partial<Record<Tone, string>> = {
  fail: "border-l-fail",
  caution: "border-l-caution",
  accent: "border-l-accent",
};

export function NoteCard({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <div className={clsx("max-w-3xl rounded-md border border-l-3 bg-raised px-2.5 py-1.5", EDGES[tone])}>
      {children}
    </div>
  );
}

export function LineNote({ note }: { note: Note }): ReactNode {
  if ("concern" in note) {
    return (
      <NoteCard tone={concernTone(note.concern)}>
        <ConcernText concern={note.concern} />
      </NoteCard>
    );
  }
  return (
    <NoteCard tone="neutral">
      <p className="text-xs wrap-anywhere whitespace-pre-wrap">
        <span className="mr-2 font-semibold">{note.by}</span> <Sentence text={note.text} />
      </p>
    </NoteCard>
  );
}
