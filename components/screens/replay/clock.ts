const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

export function formatDay(at: string): string {
  return DAY.format(new Date(at));
}

export function formatClock(at: string): string {
  return CLOCK.format(new Date(at));
}

export function formatDayAndClock(at: string): string {
  return `${formatDay(at)} ${formatClock(at)}`;
}
