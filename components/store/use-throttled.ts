import { useEffect, useEffectEvent, useState } from "react";

/** Follows `value` at most once in `waitMs`. Further changes do not restart the wait. */
export function useThrottled(value: string, waitMs: number): string {
  const [shown, setShown] = useState(value);
  const catchUp = useEffectEvent(() => setShown(value));
  const behind = shown !== value;

  useEffect(() => {
    if (!behind) return;
    const timer = setInterval(catchUp, waitMs);
    return () => clearInterval(timer);
  }, [behind, waitMs]);

  return shown;
}
