const CONFLICT = /^<{7}(?: .*)?\n([^]*?)^(?:\|{7}.*\n[^]*?^)?={7}\n([^]*?)^>{7}(?: .*)?$/gm;

const HOLDS_EXAMPLES =
  /(^|\/)(tests?|specs?|testdata|examples?|samples?|docs?|_*(fixture|snapshot)s?_*)\/|[._-](test|spec|fixture)s?\.|\.(patch|diff|snap|md|mdx|rst|adoc)$/i;

/**
 * Whether a change leaves an unresolved conflict in a file. A real one has a side that an earlier version of the file
 * held. Where none did, markers in a fixture, a document or a quoted string are an example.
 */
export function leavesConflict(path: string, text: string, earlier: readonly string[]): boolean {
  const [now = "", ...versions] = [text, ...earlier].map((version) => version.replaceAll("\r\n", "\n"));
  const wasThere = (lines: string): boolean => versions.some((version) => `\n${version}\n`.includes(`\n${lines}`));
  const markers = (version: string): number => version.match(CONFLICT)?.length ?? 0;
  // An example that was only edited is still one.
  if (versions.some((version) => markers(version) >= markers(now))) return false;
  const plainVersions = versions.map((version) => version.replace(CONFLICT, ""));
  return [...now.matchAll(CONFLICT)].some(({ 0: block, 1: ours = "", 2: theirs = "", index }) => {
    if (wasThere(block)) return false;
    const isReal = [ours, theirs].some(
      (side) => side.trim() !== "" && plainVersions.some((version) => `\n${version}\n`.includes(`\n${side}`)),
    );
    return isReal || (!HOLDS_EXAMPLES.test(path) && !endsInQuote(now.slice(0, index)));
  });
}

function endsInQuote(text: string): boolean {
  return ["`", '"""', "'''"].some((quote) => text.split(quote).length % 2 === 0);
}
