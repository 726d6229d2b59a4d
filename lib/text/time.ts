import { Refusal } from "@/lib/commands/refusal";
import { time } from "@/lib/fcop/fields";

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** A time as a person types it: a year-first date, with or without a clock, or an age such as `90m` or `2d`. */
export function timeTyped(typed: string, now: Date): string {
  const [, amount, unit = ""] = /^(\d{1,6}) ?([mhdw])$/i.exec(typed) ?? [];
  const at = amount
    ? new Date(now.getTime() - Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0)).toISOString()
    : time({ typed }, "typed");
  if (!at)
    throw new Refusal(
      "usage",
      `"${typed}" is not a time. Write it as 2026-08-05, 2026-08-05 13:00, or an age such as 2h.`,
    );
  return at;
}
