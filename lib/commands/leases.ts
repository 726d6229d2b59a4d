import * as z from "zod";
import { checkName } from "@/lib/base/schemas";
import type { Lease } from "@/lib/ledger/leases";
import type { Counter } from "@/lib/sharing/leases/counters";
import type { Holdings } from "@/lib/sharing/leases/holdings";
import { agentField, returning } from "./define";

const HIGHEST_START = 1e15;

const line = z
  .string()
  .trim()
  .max(500)
  .regex(/^[^\p{Cc}]*$/u, "must be one line of plain text");
const leaseName = line.min(1).describe("a file, a folder, a quoted glob or a resource");

export const leaseCommands = {
  "lease take": returning<Lease>()({
    summary: "Hold paths or a resource until you drop them. Refused if another holds any part",
    example: 'holdpoint lease take src/billing -m "Splitting the invoice module"',
    access: "seated",
    writes: true,
    input: z.strictObject({ name: leaseName, message: line.optional().describe("a note for the others") }),
    positional: ["name"],
  }),
  "lease drop": returning<{ dropped: Lease[] }>()({
    summary: "Give up a lease of yours or, as ADMIN, free anyone's",
    example: "holdpoint lease drop src/billing",
    access: "identified",
    writes: true,
    input: z.strictObject({
      name: leaseName.optional().describe("as `lease list` shows it. All of your own, if left out"),
      holder: agentField.optional().describe("only if this agent holds it. With no name, all that it holds"),
    }),
    positional: ["name"],
  }),
  "lease list": returning<Holdings>()({
    summary: "Show who holds which paths, resources and duties",
    example: "holdpoint lease list",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
  "counter next": returning<Counter>()({
    summary: "Claim a number that nobody else will get, and print it",
    example: "holdpoint counter next migrations --start 42",
    access: "seated",
    writes: true,
    input: z.strictObject({
      name: checkName.toLowerCase().describe("the counter, which its first use creates"),
      start: z.int().min(0).max(HIGHEST_START).optional().describe("the lowest number to give. It never goes back"),
      message: line.optional().describe("what the number is for"),
    }),
    positional: ["name"],
  }),
  "counter list": returning<{ counters: Counter[] }>()({
    summary: "Show each counter's last number, and who claimed it",
    example: "holdpoint counter list",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
};
