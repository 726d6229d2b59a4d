import * as z from "zod";
import type { Actor } from "./seat";

export const actorSchema = z.object({
  agent: z.string(),
  seat: z.string(),
  channel: z.enum(["cli", "dashboard", "mcp"]),
}) satisfies z.ZodType<Actor>;
