import * as z from "zod";
import { LEASE_KINDS } from "./lease";

export const leaseFacts = [
  /** Taking one's own lease again changes only its note. */
  z.object({ type: z.literal("lease_taken"), name: z.string(), kind: z.enum(LEASE_KINDS), note: z.string() }),
  z.object({ type: z.literal("lease_dropped"), name: z.string(), holder: z.string() }),
  z.object({ type: z.literal("number_claimed"), counter: z.string(), number: z.number(), note: z.string() }),
] as const;
