import { useState } from "react";
import { useViewed } from "@/components/store/review";
import { type FileDiff, isGenerated } from "@/lib/evidence/change/diff";
import { contentOf } from "./file-words";

export interface Folding {
  /** The mark lapses when the file changes. */
  isViewed: (file: FileDiff) => boolean;
  setViewed: (file: FileDiff, isViewed: boolean) => void;
  isFolded: (file: FileDiff) => boolean;
  setFolded: (file: FileDiff, isFolded: boolean) => void;
}

/** Viewed files fold, and so do generated ones that hold no note, until the reader says otherwise. */
export function useFolding(task: string, hasNotes: (file: FileDiff) => boolean): Folding {
  const [viewed, storeViewed] = useViewed(task);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const keyOf = (file: FileDiff): string => `${contentOf(file)} ${file.path}`;
  const isViewed = (file: FileDiff): boolean => viewed[file.path] === contentOf(file);
  const setFolded = (file: FileDiff, isFolded: boolean): void =>
    setChosen((old) => new Map(old).set(keyOf(file), isFolded));
  return {
    isViewed,
    setViewed(file, isNowViewed) {
      const others = Object.entries(viewed).filter(([path]) => path !== file.path);
      storeViewed({ ...Object.fromEntries(others), ...(isNowViewed && { [file.path]: contentOf(file) }) });
      setFolded(file, isNowViewed);
    },
    isFolded: (file) => chosen.get(keyOf(file)) ?? (isViewed(file) || (isGenerated(file.path) && !hasNotes(file))),
    setFolded,
  };
}
