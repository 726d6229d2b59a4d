import { isProse } from "@/lib/evidence/change/roles";
import { field, isName } from "./languages/tree";
import type { CodeSearch } from "./search";
import type { SourceFile, Suspect } from "./source-file";

const MAX_FUNCTIONS = 30;
const MAX_FILES = 10;

/** New private functions that tests call and nothing else does. A public one may be for the package's users. */
export async function findTestOnlyCode(file: SourceFile, oldText: string, search: CodeSearch): Promise<Suspect[]> {
  const { language, nodes, isTestCode } = file;
  const names = nodes
    .filter((node) => language.functions.includes(node.type) && !node.parent?.parent)
    .filter((node) => language.isPrivate(node) && !isTestCode(node))
    .flatMap((node) => field(node, "name") ?? [])
    .filter(({ text }) => !oldText.includes(text))
    .filter((name) => !nodes.some((node) => node !== name && node.text === name.text && !isTestCode(node)));
  const suspects: Suspect[] = [];
  for (const name of names.slice(0, MAX_FUNCTIONS)) {
    const paths = (await search.paths([name.text])).filter((path) => !isProse(path));
    if (paths.length > MAX_FILES) continue;
    const users = await Promise.all(paths.map((path) => search.read(path)));
    // A file that cannot be parsed may well use it.
    const inTests = users.flatMap(
      (user) =>
        user?.nodes
          .filter(({ text, children }) => text === name.text && children.length === 0)
          .filter((node) => !(user.path === file.path && node.start === name.start))
          .map((node) => isName(node) && user.isTestCode(node)) ?? false,
    );
    if (inTests.length === 0 || inTests.includes(false)) continue;
    suspects.push({ kind: "unfinished", message: `A new function, ${name.text}, that only tests use`, node: name });
  }
  return suspects;
}
