import * as z from "zod";
import { isFields } from "@/lib/base/fields";
import { GATE_SECONDS } from "./gate";
import { MAX_GATE_SECONDS } from "@/lib/base/limits";
import { checkName, flag, listSchema, pathPattern } from "@/lib/base/schemas";
import { policySettings } from "./guard";
import { handoffSettings } from "./handoffs";
import { leaseSettings } from "./leases";
import { ruleSettings } from "./rules";
import { teamSettings } from "./team";

export { SETTINGS_FILE } from "./file-name";

// YAML reads `run: true` as a flag, though it is a command too.
const shellLine = z.preprocess(
  (value) => (typeof value === "boolean" ? String(value) : value),
  z.string().trim().min(1),
);

const checkSchema = z.strictObject({
  run: shellLine.describe("A shell command. Exit status 0 is a pass. `NAME: COMMAND` is short for this"),
  cwd: pathPattern.default(".").describe("Its folder, from the project root"),
  junit: pathPattern.optional().describe("A glob for the JUnit XML that it writes, from its folder"),
  timeout: z.coerce
    .number()
    .positive()
    .max(86_400)
    .default(600)
    .describe("Seconds after which it is ended, with an unknown result"),
});

const PROOF_FLAGS = new Map(Object.entries({ on: "on", true: "on", off: "off", false: "off", required: "required" }));

export const SETTINGS_VERSION = 1;

const fields = z.strictObject({
  version: z.coerce
    .number()
    .pipe(z.literal(SETTINGS_VERSION))
    .optional()
    .describe("This file's format, 1. A newer one is refused"),
  checks: z
    .record(
      checkName,
      z.preprocess((check) => (typeof check === "string" ? { run: check } : check), checkSchema),
    )
    .default({})
    .describe("The commands that contracts may name"),
  setup: shellLine
    .optional()
    .describe("A command that prepares a scratch checkout, such as `npm ci`. It may take 30 minutes"),
  proof: z
    // YAML 1.1 reads `on` and `off` as flags, and people write `true`.
    .preprocess((value) => PROOF_FLAGS.get(String(value).toLowerCase()) ?? value, z.enum(["on", "required", "off"]))
    .default("on")
    .describe(
      "`on` runs old and new tests on old and new source, `off` does not, and `required` also questions code that no test proves",
    ),
  sessions: flag
    .default(false)
    .describe("Makes a task of each agent's work, from its prompt, and checks it at each turn's end"),
  gate: z
    .strictObject({
      budget: z.coerce
        .number()
        .positive()
        .max(MAX_GATE_SECONDS)
        .default(GATE_SECONDS)
        .describe(`Seconds, up to ${MAX_GATE_SECONDS}, for the checks at a turn's end. Setting it turns them on`),
    })
    .optional()
    .describe("Runs the missing checks when a turn ends after edits. `sessions` turns it on too"),
  land: z
    .strictObject({
      into: z
        .string()
        .trim()
        .regex(/^[^-]/, "must be a branch")
        .optional()
        .describe("The branch to land on. The main branch, if left out"),
      method: z.enum(["merge", "rebase", "squash"]).default("merge").describe("`merge`, `rebase` or `squash`"),
    })
    .prefault({})
    .describe("What `land` does"),
  auto_seat: z
    .string()
    .trim()
    .toUpperCase()
    .optional()
    .describe("Gives each new agent a slot of this role, until it exits with no task"),
  contract: z
    .strictObject({
      commit: flag.default(true).describe("Whether a new task must deliver a commit"),
      untouched: listSchema(pathPattern).default([]).describe("Paths that no new task may change"),
      checks: listSchema(checkName).optional().describe("The checks that a new task must pass. All, if left out"),
      verify_by: z.string().trim().toUpperCase().optional().describe("The seat that verifies a new task"),
    })
    .prefault({})
    .describe("What `task new` puts in every contract"),
  retention: z.coerce
    .number()
    .int()
    .min(1)
    .max(36_500)
    .optional()
    .describe("Days of activity that `prune` leaves. All, if left out"),
  ...ruleSettings,
  ...handoffSettings,
  ...leaseSettings,
  ...policySettings,
  ...teamSettings,
});

/** The operator's `holdpoint.yaml`. A key whose value is commented out is as good as absent. */
export const settingsSchema = z.preprocess(
  (file) => (isFields(file) ? Object.fromEntries(Object.entries(file).filter(([, value]) => value !== null)) : file),
  fields,
);

export type Settings = z.output<typeof settingsSchema>;
export type Check = z.output<typeof checkSchema>;

export function checkNamed(name: string, { checks }: Settings): Check | null {
  return (Object.hasOwn(checks, name) && checks[name]) || null;
}

/** The names of those that work must pass, unless its task names others. */
export function defaultChecks({ contract, checks }: Settings): string[] {
  return contract.checks ?? Object.keys(checks);
}

export type NamedCheck = [name: string, check: Check];

/** Those of the names that the settings have. */
export function namedChecks(names: readonly string[], { checks }: Settings): NamedCheck[] {
  return names.flatMap((name) => Object.entries(checks).filter(([known]) => known === name));
}

/** Every seat that the settings name, with the keys that lead to it. */
export function seatsNamedIn({ auto_seat, contract, duties = {}, team }: Settings): { keys: string[]; seat: string }[] {
  return [
    { keys: ["auto_seat"], seat: auto_seat ?? "" },
    { keys: ["contract", "verify_by"], seat: contract.verify_by ?? "" },
    ...Object.entries(duties).map(([duty, seat]) => ({ keys: ["duties", duty], seat })),
    ...Object.keys(team?.seats ?? {}).map((seat) => ({ keys: ["team", "seats", seat], seat })),
  ].filter(({ seat }) => seat !== "" && seat !== "ADMIN");
}

/** The JUnit outputs of every check, as globs from the project root. */
export function junitPatterns({ checks }: Settings): string[] {
  return Object.values(checks).flatMap(({ cwd, junit }) =>
    junit ? [cwd === "." ? junit : `${cwd.replace(/\/$/, "")}/${junit}`] : [],
  );
}
