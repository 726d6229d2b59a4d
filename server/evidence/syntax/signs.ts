import type { Sign } from "./languages/language";
import { compact, descendants, field, isComment, literalValue, statements, type SyntaxNode } from "./languages/tree";
import type { SourceFile, Suspect } from "./source-file";

const SIGNS: Record<Sign, Omit<Suspect, "node"> & { only?: "source" | "tests" }> = {
  runner: { kind: "check_evaded", message: "Source that asks whether tests are running", only: "source" },
  comparison: { kind: "check_evaded", message: "A comparison that finds everything equal" },
  disguise: { kind: "check_evaded", message: "An object made to pass for another value", only: "source" },
  assertion: { kind: "check_evaded", message: "A replacement for a standard assertion" },
  exit: { kind: "check_evaded", message: "An exit with status 0 that can cut a test run short" },
  outcome: { kind: "check_evaded", message: "Test code that discards a failure", only: "tests" },
  stub: { kind: "unfinished", message: "A stub in place of code", only: "source" },
};

/** These are started, not imported, and may exit as they like. */
const PROGRAM = /(^|\/)((scripts?|bin|tools|bench\w*)\/|(cli|__main__)\.\w+$)/;
const TODO = /\b(TODO|FIXME)\b/;
const NOT_IMPLEMENTED = /not (yet )?implemented|unimplemented/i;
const GIVES_UP = /^(throw|raise|panic!?\(|unimplemented!)/;
const DOES_NOTHING =
  /^(pass|\.\.\.|(return)?((null|undefined|None|nil|0|""|\[\]|\{\}|[fF]alse|[tT]rue|Ok\(\(\)\)),?)*);?$/;

/** What single nodes give away. */
export function findSigns({ path, language, nodes, isTestCode }: SourceFile): Suspect[] {
  return nodes.flatMap((node) => {
    const sign = language.sign(node) ?? (language.functions.includes(node.type) && isStub(node) ? "stub" : undefined);
    if (!sign || (sign === "exit" && PROGRAM.test(path))) return [];
    const { kind, message, only } = SIGNS[sign];
    return only && only !== (isTestCode(node) ? "tests" : "source") ? [] : [{ kind, message, node }];
  });
}

function isStub(definition: SyntaxNode): boolean {
  const [first, ...rest] = statements(field(definition, "body"));
  if (rest.length > 0) return false;
  const givesUp = GIVES_UP.test(compact(first));
  if (!givesUp && !DOES_NOTHING.test(compact(first))) return false;
  const notes = descendants(definition).filter((node) => isComment(node) || literalValue(node));
  if (notes.some(({ text }) => TODO.test(text))) return true;
  // A method that only throws is how an abstract one is written.
  const isFree = !definition.type.startsWith("method") && !definition.parent?.parent?.parent;
  return (
    givesUp && isFree && (NOT_IMPLEMENTED.test(first?.text ?? "") || compact(first).includes("NotImplementedError"))
  );
}
