const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/**
 * - `timer`: "42 s", "3 min 7 s"
 * - `run`: "0.4 s", "12 min"
 * - `trend`: "<1 s", "12 min", "3.5 h"
 * - `age`: "<1m", "41m", "3h", "12d"
 */
type DurationStyle = "timer" | "run" | "trend" | "age";

export function formatDuration(ms: number, style: DurationStyle = "timer"): string {
  const whole = (unit: number): number => Math.floor(ms / unit);
  const tenths = (unit: number): string => (ms / unit).toFixed(1);
  switch (style) {
    case "timer": {
      const seconds = Math.max(0, Math.round(ms / SECOND_MS));
      const minutes = Math.floor(seconds / 60);
      if (minutes === 0) return `${seconds} s`;
      return seconds % 60 === 0 ? `${minutes} min` : `${minutes} min ${seconds % 60} s`;
    }
    case "run":
      return ms < MINUTE_MS ? `${tenths(SECOND_MS)} s` : `${Math.round(ms / MINUTE_MS)} min`;
    case "trend":
      if (ms < MINUTE_MS) return `${ms < SECOND_MS ? "<1" : whole(SECOND_MS)} s`;
      if (ms < HOUR_MS) return `${whole(MINUTE_MS)} min`;
      return ms < 2 * DAY_MS ? `${tenths(HOUR_MS)} h` : `${tenths(DAY_MS)} d`;
    case "age":
      if (ms < HOUR_MS) return `${ms < MINUTE_MS ? "<1" : whole(MINUTE_MS)}m`;
      return ms < 2 * DAY_MS ? `${whole(HOUR_MS)}h` : `${whole(DAY_MS)}d`;
  }
}
