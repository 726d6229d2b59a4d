import colors from "picocolors";
import { count } from "@/lib/base/words";
import { hasDrifted, type RulesMirror, type RulesSync } from "@/lib/commands/rules";
import { paragraphs, table } from "./layout";
import type { Renderers } from "./renderer";

export const ruleRenderers: Renderers<"rules sync"> = {
  "rules sync": { text: renderSync, failed: ({ inSync }) => !inSync },
};

function renderSync({ source, inSync, mirrors }: RulesSync): string {
  const markOf = (mirror: RulesMirror): string =>
    hasDrifted(mirror) && !inSync ? colors.yellow("!") : colors.green("✓");
  const drifted = count(mirrors.filter(hasDrifted).length, "mirror");
  return paragraphs(
    table(mirrors.map((mirror) => [`${markOf(mirror)} ${mirror.path}`, describe(mirror, inSync)])),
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
