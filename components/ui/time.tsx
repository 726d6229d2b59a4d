import type { ReactNode } from "react";
import { useNow } from "@/components/store/use-now";
import { formatAge } from "@/lib/base/age";

const TO_THE_MINUTE = new Intl.DateTimeFormat(undefined, { timeStyle: "short", hourCycle: "h23" });
const TO_THE_SECOND = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

function Moment({ at, format }: { at: string; format: (date: Date) => string }): ReactNode {
  const date = new Date(at);
  // Hand-written files hold all sorts of dates.
  if (Number.isNaN(date.getTime())) return at;
  return (
    <time dateTime={at} title={date.toLocaleString()} className="whitespace-nowrap tabular-nums">
      {format(date)}
    </time>
  );
}

/** The time of day, with the date unless it is today. */
export function Time({ at, seconds = false }: { at: string; seconds?: boolean }): ReactNode {
  const today = new Date(useNow()).toDateString();
  function format(date: Date): string {
    if (date.toDateString() !== today) return `${DAY.format(date)} ${TO_THE_MINUTE.format(date)}`;
    return (seconds ? TO_THE_SECOND : TO_THE_MINUTE).format(date);
  }
  return <Moment at={at} format={format} />;
}

export function Age({ since }: { since: string }): ReactNode {
  const now = useNow();
  return <Moment at={since} format={() => formatAge(since, now)} />;
}
