import { seatRole } from "@/lib/base/actor";

/** FCoP's `sender` holds a role only, so a slot, or ADMIN standing in, signs in the body. */
export function actingAsLine(seat: string, role: string): string {
  return `> Sent by ${seat}, acting as ${role}.`;
}

const OUR_LINE = /^> Sent by (\S+), acting as (\S+)\.$/m;
const SIGNING_WORDS = /\b(sent by|sender|acting as|on behalf of|really sent|actually sent)\b|实际|真实|发件|发送|代行/i;

/** The seat that signed a body: by our line, or by another writer's line that names a slot of the sender's role. */
export function actingSeatIn(body: string, sender: string): string | null {
  if (sender !== seatRole(sender)) return sender;
  const [, seat, role] = OUR_LINE.exec(body) ?? [];
  if (seat && role === sender) return seat;
  if (!body.includes(`${sender}.`)) return null;
  const slots = body
    .split("\n")
    .filter((line) => SIGNING_WORDS.test(line))
    .flatMap((line) => line.match(/\b[A-Z][A-Z0-9_-]*\.[A-Z0-9][A-Z0-9_]*\b/g) ?? []);
  return slots.find((slot) => seatRole(slot) === sender) ?? null;
}

export function withoutActingAsLine(body: string): string {
  return body.replace(OUR_LINE, "").trim();
}
