import colors from "picocolors";
import * as z from "zod";
import { formatAge } from "@/lib/base/age";
import { Refusal } from "@/lib/base/refusal";
import { checkName } from "@/lib/base/schemas";
import { code, shellWord } from "@/lib/base/words";
import { holderLabel, type Lease, listLeases } from "@/lib/ledger/leases";
import { agentCalled } from "@/lib/seats/seating";
import { type Counter, listCounters, nextNumber, toCounter } from "@/lib/sharing/leases/counters";
import { type Holdings, listHoldings } from "@/lib/sharing/leases/holdings";
import { checkMayDrop, findLease, taking } from "@/lib/sharing/leases/leasing";
import { paragraphs, table } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { resolveLeasable } from "@/server/sharing/leases/leasable";
import { defineCommand, type SharedTool } from "./define";
import { agentField } from "./fields";

const HIGHEST_START = 1e15;

const line = z
  .string()
  .trim()
  .max(500)
  .regex(/^[^\p{Cc}]*$/u, "must be one line of plain text");

const leaseName = line.min(1).describe("a file, a folder, a quoted glob or a resource");

const dropInput = z.strictObject({
  name: leaseName.optional().describe("as `lease list` shows it. All of your own, if left out"),
  holder: agentField.optional().describe("only if this agent holds it. With no name, all that it holds"),
});

const leaseTool: SharedTool = {
  name: "lease",
  description:
    "take: keep other agents off a path or a resource, until you drop it. list: who holds what. " +
    "next: claim a shared counter's next number, such as a migration's",
  chooser: "do",
  input: z
    .strictObject({
      name: z.string().describe("a file, folder, glob, resource or counter. drop without it drops all of yours"),
      message: z.string().describe("take, next: a note for the others"),
      start: z.number().describe("next: the lowest number to give"),
    })
    .partial(),
};

export const leaseCommands = {
  "lease take": defineCommand({
    summary: "Hold paths or a resource until you drop them. Refused if another holds any part",
    details: [
      "A lease covers its path in every worktree, whether or not the file exists, and case is ignored. Globs take " +
        "*, ?, ** and {a,b}; brackets are plain text. A bare word, such as staging, holds that name from every " +
        "folder, and may be a folder itself. For a file that has a resource's name, write ./NAME.",
      "Only the holder or ADMIN frees a lease. Silence and an ended session do not, since the work may be half " +
        "done.",
    ],
    example: 'holdpoint lease take src/billing -m "Splitting the invoice module"',
    group: "Hold paths or an outside resource for yourself",
    section: "share",
    access: "seated",
    writes: true,
    input: z.strictObject({ name: leaseName, message: line.optional().describe("a note for the others") }),
    positional: ["name"],
    mcp: { shared: { tool: leaseTool, choice: "take" } },
    run({ name, message }, context): Lease {
      const { session, workspace, actor, now } = context;
      const wanted = resolveLeasable(name, session, workspace.settings);
      if (!wanted) {
        throw new Refusal(
          "usage",
          `${name} is outside the project. Give such a thing a name under \`resources\` in holdpoint.yaml, and lease that.`,
        );
      }
      const lease = taking(wanted, message, actor, listLeases(workspace.ledger), now.toISOString());
      context.commit([{ type: "lease_taken", name: lease.name, kind: lease.kind, note: lease.note }]);
      return lease;
    },
    text: renderTaken,
  }),

  "lease drop": defineCommand({
    summary: "Give up a lease of yours or, as ADMIN, free anyone's",
    example: "holdpoint lease drop src/billing",
    access: "identified",
    writes: true,
    input: dropInput,
    positional: ["name"],
    mcp: { shared: { tool: leaseTool, choice: "drop" } },
    run(input, context): { dropped: Lease[] } {
      const dropped = leasesMeant(input, context);
      for (const lease of dropped) checkMayDrop(lease, context.actor);
      context.commit(dropped.map(({ name, holder }) => ({ type: "lease_dropped", name, holder })));
      return { dropped };
    },
    text: ({ dropped }) =>
      dropped.map((lease) => `Dropped ${lease.name}, which ${holderLabel(lease)} held.`).join("\n") ||
      "There was no lease to drop.",
  }),

  "lease list": defineCommand({
    summary: "Show who holds which paths, resources and duties",
    example: "holdpoint lease list",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
    mcp: { shared: { tool: leaseTool, choice: "list" } },
    run: (_input, { workspace }) => listHoldings(workspace),
    text: renderHoldings,
  }),

  "counter next": defineCommand({
    summary: "Claim a number that nobody else will get, and print it",
    example: "holdpoint counter next migrations --start 42",
    group: "Claim the next number of a shared sequence",
    section: "share",
    access: "seated",
    writes: true,
    input: z.strictObject({
      name: checkName.toLowerCase().describe("the counter, which its first use creates"),
      start: z.int().min(0).max(HIGHEST_START).optional().describe("the lowest number to give. It never goes back"),
      message: line.optional().describe("what the number is for"),
    }),
    positional: ["name"],
    mcp: { shared: { tool: leaseTool, choice: "next" } },
    run({ name, start, message = "" }, context): Counter {
      const number = nextNumber(name, start, context.workspace.ledger);
      const claim = { type: "number_claimed", counter: name, number, note: message } as const;
      const counter = toCounter(context.toEntry(claim));
      context.commit([claim]);
      return counter;
    },
    // Nothing but the number, for `$(holdpoint counter next NAME)`.
    text: ({ number }) => String(number),
  }),

  "counter list": defineCommand({
    summary: "Show each counter's last number, and who claimed it",
    example: "holdpoint counter list",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
    run: (_input, { workspace }): { counters: Counter[] } => ({ counters: listCounters(workspace.ledger) }),
    text: ({ counters }) => renderCounters(counters) || "No counters yet. `holdpoint counter next NAME` starts one.",
  }),
};

function leasesMeant({ name, holder }: z.output<typeof dropInput>, { session, workspace, actor }: Context): Lease[] {
  const leases = listLeases(workspace.ledger);
  const agent = holder ? agentCalled(holder, workspace) : actor.agent;
  if (!name) return leases.filter((lease) => lease.holder === agent);
  // A page sends the name as listed, whichever folder its server was started in.
  const fromHere = actor.channel === "dashboard" ? null : resolveLeasable(name, session, workspace.settings);
  const lease = findLease(fromHere ? [fromHere.name, name] : [name], leases);
  if (holder && lease.holder !== agent)
    throw new Refusal("leased", `${lease.name} is held by ${holderLabel(lease)}, not ${holder}, so it stays.`);
  return [lease];
}

function renderTaken({ name, kind }: Lease): string {
  const taken = `You hold ${name} until ${code(`holdpoint lease drop ${shellWord(name)}`)}.`;
  return kind === "name"
    ? `${taken}\nNo file or declared resource has that name, so no tool or site is tied to it.`
    : taken;
}

function renderHoldings({ leases, resources, duties, counters }: Holdings): string {
  return paragraphs(
    section(
      ["LEASE", "HOLDER", "AGE", "NOTE"],
      leases.map((lease) => [lease.name, holderLabel(lease), formatAge(lease.since, Date.now()), lease.note]),
    ) || "No leases are held. `holdpoint lease take NAME` takes one.",
    section(
      ["RESOURCE", "HOLDER", "TIED TO"],
      resources.map(({ name, lease, tools, addresses }) => [
        name,
        lease ? holderLabel(lease) : colors.dim("free"),
        [...tools, ...addresses].join(", "),
      ]),
    ),
    section(
      ["DUTY", "SEAT", "HOLDER"],
      duties.map(({ duty, seat, holder }) => [duty, seat, holder ?? colors.dim("vacant")]),
    ),
    renderCounters(counters),
  );
}

function renderCounters(counters: Counter[]): string {
  return section(
    ["COUNTER", "LAST", "CLAIMED BY", "AGE", "NOTE"],
    counters.map((last) => [
      last.name,
      String(last.number),
      holderLabel(last),
      formatAge(last.at, Date.now()),
      last.note,
    ]),
  );
}

function section(head: string[], rows: string[][]): string {
  return rows.length > 0 ? table(rows, head, { overflow: "wrap" }) : "";
}
