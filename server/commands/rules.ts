import { Refusal } from "@/lib/base/refusal";
import { hasDrifted } from "@/lib/commands/rules";
import { authorize } from "@/lib/seats/access";
import type { Context } from "@/server/context/context";
import { type MirrorPlan, planMirrors, writeMirrors } from "@/server/sharing/rules/mirrors";
import type { Handlers } from "./define";

export const ruleHandlers: Handlers<"rules sync"> = {
  async "rules sync"({ check }, context) {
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
