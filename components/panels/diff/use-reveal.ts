import type { CodeViewHandle } from "@pierre/diffs/react";
import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import { REVEAL } from "@/components/parts/review-link";
import { useParameter } from "@/components/store/address";
import { LINE, parsePlace } from "@/components/store/review";
import type { Place } from "@/lib/evidence/change/diff";
import { isInHunks, sideOf } from "./items";

export type Viewer = CodeViewHandle<{ line: number }, undefined>;

/** Gives the way to bring a place into view, and does so for the one in the address. `unfold` opens its file first. */
export function useReveal(viewer: RefObject<Viewer | null>, unfold: (file: string) => void): (place: Place) => void {
  const [wanted, setWanted] = useState<Place | null>(null);
  function reveal(place: Place | null | undefined): void {
    if (!place) return;
    unfold(place.file);
    setWanted({ ...place });
  }

  const follow = useEffectEvent(reveal);
  const written = useParameter(LINE);
  // oxlint-disable-next-line react/set-state-in-effect -- the file has to be unfolded before it can be scrolled to
  useEffect(() => follow(parsePlace(written)), [written]);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener(REVEAL, (event) => follow((event as CustomEvent<Place | undefined>).detail), listening);
    return () => listening.abort();
  }, []);

  useEffect(() => {
    const item = wanted && viewer.current?.getItem(wanted.file);
    if (!wanted || item?.type !== "diff") return;
    const { file: id, line } = wanted;
    if (!isInHunks(item.fileDiff, line)) return viewer.current?.scrollTo({ type: "item", id, align: "start" });
    viewer.current?.scrollTo({ type: "line", id, lineNumber: Math.abs(line), side: sideOf(line), align: "center" });
  }, [wanted, viewer]);

  return reveal;
}
