import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { navigate, searchWith, useParameter } from "@/components/store/address";
import type { Axis } from "@/lib/history/replay/axis";
import type { Mark } from "@/lib/history/replay/marks";

export const SPEEDS = ["0.5", "1", "2", "8", "32"] as const;
type PlaybackSpeed = (typeof SPEEDS)[number];

const FRAME_MS = 100;
/** Browsers limit how often a page may rewrite its address. */
const SETTLE_MS = 150;

export interface Player {
  at: string;
  playing: boolean;
  speed: PlaybackSpeed;
  setSpeed: (speed: PlaybackSpeed) => void;
  toggle: () => void;
  /** Stops there. */
  seek: (at: string) => void;
  /** Stops at a mark, and selects its task. */
  visit: (mark: Mark) => void;
}

/** The moment on show. It follows the address, and the address follows it once it rests. */
export function usePlayer(axis: Axis): Player {
  const linked = momentOn(axis, useParameter("at"));
  const [followed, setFollowed] = useState(linked);
  const [at, setAt] = useState(linked);
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState<PlaybackSpeed>("1");

  const seek = useCallback((next: string) => {
    setPlaying(false);
    setAt(next);
  }, []);

  if (linked !== followed) {
    setFollowed(linked);
    if (linked !== at) seek(linked);
  }

  useEffect(() => {
    if (playing || at === linked) return;
    const timer = setTimeout(() => navigate("replaceState", searchWith(location.search, "at", at)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [at, linked, playing]);

  const offsetNow = useEffectEvent(() => axis.offsetAt(at));
  useEffect(() => {
    if (!playing) return;
    const [offset, began] = [offsetNow(), performance.now()];
    const timer = setInterval(() => {
      const reached = axis.reached(offset + (performance.now() - began) * Number(speed));
      setAt(reached);
      if (reached === axis.end) setPlaying(false);
    }, FRAME_MS);
    return () => clearInterval(timer);
  }, [axis, playing, speed]);

  function toggle(): void {
    if (!playing && at === axis.end) setAt(axis.start);
    setPlaying(!playing);
  }

  const visit = useCallback(
    (mark: Mark) => {
      seek(mark.at);
      const search = searchWith(location.search, "at", mark.at);
      navigate("replaceState", mark.task ? searchWith(searchWith(search, "file", null), "task", mark.task) : search);
    },
    [seek],
  );

  return { at, playing, speed, setSpeed, toggle, seek, visit };
}

/** A link may name any time. Without one, the replay opens at its end. */
function momentOn({ start, end }: Axis, written: string | null): string {
  const time = Date.parse(written ?? "");
  if (Number.isNaN(time) || time > Date.parse(end)) return end;
  return time < Date.parse(start) ? start : new Date(time).toISOString();
}
