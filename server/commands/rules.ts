import colors from "picocolors";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { count } from "@/lib/base/words";
import { authorize } from "@/lib/seats/access";
import { paragraphs, table } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import {
  hasDrifted,
  type MirrorPlan,
  planMirrors,
  type RulesMirror,
  writeMirrors,
} from "@/server/sharing/rules/mirrors";
import { defineCommand } from "./define";

interface RulesSync {
  source: string;
  /** Every mirror now holds the rules. Only `--check` leaves it false. */
  inSync: boolean;
  mirrors: RulesMirror[];
}

export const ruleCommands = {
  "rules sync": defineCommand({
    summary: "Copy the canonical rules into each agent's entry file",
    details: [
      "The copy stands between <!-- holdpoint:rules --> and <!-- /holdpoint:rules -->. You may move that block; " +
        "an edit inside it is replaced, and all outside it stays. It works on the worktree that it is run in, and " +
        "takes a seat unless you give --check.",
    ],
    example: "holdpoint rules sync --check",
    group: "Keep every agent's entry file equal to the canonical rules",
    section: "share",
    // Anyone may check. The handler asks for a seat, and takes the lock, to write.
    access: "anyone",
    writes: true,
    long: true,
    input: z.strictObject({
      check: z.boolean().default(false).describe("change nothing, and exit 1 if a mirror has drifted"),
    }),
    async run({ check }, context): Promise<RulesSync> {
      if (check) {
        const { source, mirrors } = soundPlan(context);
        return { source, inSync: !mirrors.some(hasDrifted), mirrors };
      }
      authorize("seated", context.session.caller, context.workspace);
      return context.project.write(async () => {
        const plan = soundPlan(context);
        writeMirrors(plan);
        return { source: plan.source, inSync: true, mirrors: plan.mirrors };
      });
    },
    text: renderSync,
    failed: ({ inSync }) => !inSync,
  }),
};

function soundPlan({ workspace, session }: Context): MirrorPlan & { source: string } {
  const { rules } = workspace.settings;
  if (!rules) {
    throw new Refusal(
      "invalid_settings",
      "No canonical rules file is named. Add `rules: { source: RULES.md }` to holdpoint.yaml, and have ADMIN run `holdpoint config accept`.",
    );
  }
  const plan = planMirrors(session.worktree, rules);
  if (plan.faults.length === 0) return { ...plan, source: rules.source };
  const faults = plan.faults.map(({ path, cause }) => `${path}: ${cause}.`);
  throw new Refusal("unreadable", [...faults, "No file was changed. Mend that, then try again."].join("\n"));
}

function renderSync({ source, inSync, mirrors }: RulesSync): string {
  const mirrorMark = (mirror: RulesMirror): string =>
    hasDrifted(mirror) && !inSync ? colors.yellow("!") : colors.green("✓");
  const drifted = count(mirrors.filter(hasDrifted).length, "mirror");
  return paragraphs(
    table(mirrors.map((mirror) => [`${mirrorMark(mirror)} ${mirror.path}`, describe(mirror, inSync)])),
    inSync ? `Every mirror matches ${source}.` : `${drifted} drifted from ${source}. Run \`holdpoint rules sync\`.`,
  );
}

function describe({ state, sameAs }: RulesMirror, isMended: boolean): string {
  return {
    current: "up to date",
    linked: `the same file as ${sameAs}`,
    stale: isMended ? "updated" : "out of date",
    missing: isMended ? "created" : "missing",
  }[state];
}
