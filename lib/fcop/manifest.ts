import * as z from "zod";
import { seatRole } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { didYouMean } from "@/lib/base/suggest";
import { SEAT_NAME } from "./names";

export interface Team {
  leader: string;
  roles: string[];
}

export const DEFAULT_TEAM: Team = { leader: "PM", roles: ["PM", "DEV", "QA", "OPS"] };

const role = z.string().trim().toUpperCase();

/** The parts of `fcop.json` that we use. FCoP 4 lists no roles, and early projects have no manifest. */
export const manifestSchema = z.object({
  protocol_version: z.coerce.string().optional(),
  workspace_id: z.string().optional().catch(undefined),
  encoding: z.object({ name: z.string(), version: z.string() }).optional().catch(undefined),
  profiles: z.array(z.string()).optional().catch(undefined),
  leader: role.optional(),
  roles: z.array(z.union([role, z.object({ code: role }).transform(({ code }) => code)])).optional(),
});

export type Manifest = z.output<typeof manifestSchema>;

export function manifestTeam({ leader, roles = [] }: Manifest): Team {
  const seats = roles.filter((name) => name !== "ADMIN" && name !== "SYSTEM");
  const [first] = seats;
  return first ? { leader: leader ?? (seats.includes("PM") ? "PM" : first), roles: seats } : DEFAULT_TEAM;
}

export function seatFault(seat: string, { roles }: Team): string | null {
  if (SEAT_NAME.test(seat) && roles.includes(seatRole(seat))) return null;
  return `${seat} is not a seat.${didYouMean(seatRole(seat), roles)} Use one of ${roles.join(", ")}, or a slot such as ${roles[0]}.2.`;
}

export function checkIsSeat(seat: string, team: Team): void {
  const fault = seatFault(seat, team);
  if (fault) throw new Refusal("not_found", fault);
}
