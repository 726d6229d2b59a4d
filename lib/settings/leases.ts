import * as z from "zod";
import { checkName, listSchema } from "@/lib/base/schemas";
import { isSite } from "@/lib/base/sites";

const site = z.string().trim().refine(isSite, "must be a host, such as portal.example.com or *.example.com/admin");

const resource = z.strictObject({
  description: z.string().trim().optional().describe("What it is. `NAME: TEXT` is short for this"),
  tools: listSchema(z.string().trim().min(1))
    .optional()
    .describe("The tools that only its holder may call. `*` is any text"),
  addresses: listSchema(site)
    .optional()
    .describe("The sites that only its holder may reach: `example.com`, `*.example.com` or `example.com:8443/admin`"),
});

export const leaseSettings = {
  resources: z
    .record(
      checkName,
      z.preprocess((given) => (typeof given === "string" ? { description: given } : (given ?? {})), resource),
    )
    .optional()
    .describe("Things outside the project that one agent at a time may use, such as a logged-in browser"),
  duties: z
    .record(checkName, z.string().trim().toUpperCase().min(1))
    .optional()
    .describe("The one seat, besides ADMIN, that may do `triage` or `publishing`"),
};

export type Resource = z.output<typeof resource>;

/** The part of the settings that leases read. It is plain JSON. */
export interface LeaseSettings {
  resources?: Record<string, Resource>;
  duties?: Record<string, string>;
}
