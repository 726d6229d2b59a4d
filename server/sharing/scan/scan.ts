import { parseExpression } from "@/lib/settings/handoffs";
import type { Settings } from "@/lib/settings/settings";
import { findingAt, type ScanMatch } from "@/lib/sharing/scan/finding";
import { lintSecrets } from "@/server/store/secretlint";

/** The rest would add nothing: one finding is enough to stop a text. */
const MAX_FINDINGS = 100;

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
  const found = await lintSecrets(content, filePath);
  return found.slice(0, MAX_FINDINGS).map(({ range, rule }) => findingAt(content, range[0], `secret: ${rule}`));
}

function deniedIn(text: string, denylist: readonly string[]): ScanMatch[] {
  return denylist.flatMap((pattern, position) => {
    const expression = parseExpression(pattern);
    const matches = expression ? [...text.matchAll(expression)].filter(([matched]) => matched !== "") : [];
    return matches.slice(0, MAX_FINDINGS).map(({ index }) => findingAt(text, index, `denylist entry ${position + 1}`));
  });
}
