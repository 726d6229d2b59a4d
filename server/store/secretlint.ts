/** It obeys `secretlint-disable` comments, with which a text could exempt itself. */
const COMMENT_FILTER = "@secretlint/secretlint-rule-filter-comments";

interface LintedSecret {
  range: readonly [number, number];
  rule: string;
}

/** What secretlint's recommended rules find. Some of them go by the file's name. */
export async function lintSecrets(content: string, filePath = "text.md"): Promise<LintedSecret[]> {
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
  return messages.map(({ range, ruleId }) => ({ range, rule: ruleId.replace(/^.*-rule-/, "") }));
}
