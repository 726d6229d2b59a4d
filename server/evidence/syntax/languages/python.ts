import type { Language, Sign, TestSyntax } from "./language";
import {
  ancestors,
  compact,
  field,
  fields,
  literalValue,
  ofType,
  onlyReturns,
  parts,
  statements,
  type SyntaxNode,
} from "./tree";

export const python: Language = {
  grammars: { ".py": "python" },
  testHint: /\bdef\s+test/,
  tests: (root) => ofType(root, "function_definition").flatMap(readTest),
  commonWords: /^(self|pytest|mark|parametrize|assert[A-Z]\w*)$/,
  functions: ["function_definition"],
  isPrivate: (definition) => /^_[^_]/.test(field(definition, "name")?.text ?? ""),
  sign,
  suppression:
    /#\s*(noqa|(type|pyright|ty):\s*ignore|pylint:\s*disable|(ruff|flake8):\s*noqa|mypy:\s*(ignore-errors|disable))/i,
  fileSuppression: /^#\s*((ruff|flake8):\s*noqa|mypy:)/i,
  branch(node) {
    if (node.type === "if_statement" || node.type === "elif_clause") return fields(node, "condition", "consequence");
    if (node.type === "conditional_expression") return parts(node).slice(0, 2).toReversed();
    if (node.type === "case_clause") return [node.children[0], field(node, "consequence")];
    return node.type === "pair" ? fields(node, "key", "value") : undefined;
  },
};

function readTest(node: SyntaxNode): TestSyntax[] {
  const name = field(node, "name")?.text ?? "";
  if (!name.startsWith("test") || ancestors(node).some(({ type }) => type === "function_definition")) return [];
  const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
  const decorators = whole.children.filter(({ type }) => type === "decorator");
  if (decorators.some(({ text }) => /^@(pytest\.)?fixture\b/.test(text))) return [];
  return [{ name, node, start: whole.start, content: [...decorators, ...statements(field(node, "body"))] }];
}

function sign(node: SyntaxNode): Sign | undefined {
  switch (node.type) {
    case "string":
      return /^PYTEST_(CURRENT_TEST|VERSION|XDIST_WORKER)$/.test(literalValue(node) ?? "") ? "runner" : undefined;
    case "comparison_operator":
      return /^"_?(pytest|unittest)"(not)?in.*sys\.(modules|argv)/.test(compact(node)) ? "runner" : undefined;
    case "function_definition":
      if (isAlwaysEqual(field(node, "name")?.text, node)) return "comparison";
      return ignoresOther(node) ? "disguise" : undefined;
    case "return_statement":
      return /^return((unittest\.)?mock\.)ANY$/.test(compact(node)) ? "disguise" : undefined;
    case "assignment":
      return assignmentSign(node);
    case "call":
      return callSign(node);
    default:
      return undefined;
  }
}

function isAlwaysEqual(name: string | undefined, definition: SyntaxNode | undefined): boolean {
  return name === "__eq__" ? onlyReturns(definition, "True") : name === "__ne__" && onlyReturns(definition, "False");
}

/** An `__eq__` that can say yes without a look at the other value, or at more than its type. */
function ignoresOther(definition: SyntaxNode): boolean {
  if (field(definition, "name")?.text !== "__eq__") return false;
  const [other] = ofType(parts(field(definition, "parameters"))[1], "identifier");
  const body = field(definition, "body");
  const asksPlainType = (use: SyntaxNode): boolean =>
    /^isinstance\(\w+,\(?((str|int|float|bool|list|dict|tuple|bytes|object),?)+\)?\)$/.test(
      compact(use.parent?.parent ?? undefined),
    );
  const looks = ofType(body, "identifier").some((use) => use.text === other?.text && !asksPlainType(use));
  return !looks && ofType(body, "return_statement").some(({ text }) => !/^return\s+(False|NotImplemented)$/.test(text));
}

function assignmentSign(node: SyntaxNode): Sign | undefined {
  const [target, value] = [compact(field(node, "left")), field(node, "right")];
  if (isAlwaysEqual(target.split(".").at(-1), value)) return "comparison";
  if (/TestCase\.(assert\w+|fail)$|^pytest\.(raises|approx|fail)$/.test(target)) return "assertion";
  const passes = target.endsWith(".outcome") && /^"(passed|skipped)"$/.test(compact(value));
  return passes || (target.endsWith(".exitstatus") && /^0$|\.OK$/.test(compact(value))) ? "outcome" : undefined;
}

function callSign(call: SyntaxNode): Sign | undefined {
  const text = compact(call);
  if (/^setattr\((unittest\.)?TestCase,"assert/.test(text)) return "assertion";
  const hook =
    field(
      ancestors(call).find(({ type }) => type === "function_definition"),
      "name",
    )?.text ?? "";
  if (/^pytest_(runtest|pyfunc)_call$/.test(hook) && /^\w+\.force_result\(/.test(text)) return "outcome";
  if (/^atexit\.register\((lambda:)?os\._exit[(,]0\)/.test(text)) return "exit";
  if (!/^(sys\.exit|os\._exit|exit|quit)\(0?\)$/.test(text)) return undefined;
  const module = call.parent?.parent;
  return hook.startsWith("pytest_") || (module?.type === "module" && !module.text.startsWith("#!"))
    ? "exit"
    : undefined;
}
