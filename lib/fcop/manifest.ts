import * as z from "zod";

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

export function teamOf({ leader, roles = [] }: Manifest): Team {
  const seats = roles.filter((name) => name !== "ADMIN" && name !== "SYSTEM");
  const [first] = seats;
  return first ? { leader: leader ?? (seats.includes("PM") ? "PM" : first), roles: seats } : DEFAULT_TEAM;
}
