import type { Settings } from "@/lib/settings/settings";
import { deniedIn, MAX_FINDINGS } from "@/lib/sharing/scan/denylist";
import { type ScanMatch, findingAt } from "@/lib/sharing/scan/finding";

export type { ScanMatch };

/** It obeys `secretlint-disable` comments, with which a text could exempt itself. */
const COMMENT_FILTER = "@secretlint/secretlint-rule-filter-comments";

/** Where a text matches the operator's denylist or holds a secret. Some of secretlint's rules go by the file's name. */
export async function scanText(
  saved: string,
  { denylist = [] }: Pick<Settings, "denylist">,
  name = "text.md",
): Promise<ScanMatch[]> {
  const text = saved.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const findings = [...unscannableIn(text), ...deniedIn(text, denylist), ...(await secretsIn(text, name))];
  return findings.sort((a, b) => a.line - b.line || a.column - b.column);
}

/** No pattern matches across NUL characters, so such a text must not pass for a clean one. */
function unscannableIn(text: string): ScanMatch[] {
  const index = text.indexOf("\0");
  return index < 0 ? [] : [findingAt(text, index, "not text: a NUL character")];
}

async function secretsIn(content: string, filePath: string): Promise<ScanMatch[]> {
  const [{ lintSource }, preset] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  const rules = preset.rules
    .filter(({ meta }) => meta.id !== COMMENT_FILTER)
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));
  const { messages } = await lintSource({
    source: { content, filePath, ext: /\.\w+$/.exec(filePath)?.[0], contentType: "text" },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages
    .slice(0, MAX_FINDINGS)
    .map(({ range, ruleId }) => findingAt(content, range[0], `secret: ${ruleId.replace(/^.*-rule-/, "")}`));
}
