const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

export function dayOf(at: string): string {
  return DAY.format(new Date(at));
}

export function clockOf(at: string): string {
  return CLOCK.format(new Date(at));
}

export function dayAndClockOf(at: string): string {
  return `${dayOf(at)} ${clockOf(at)}`;
}
