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

const TEST_FUNCTION = /^([xf]?it|x?test|x?specify)$/;
const MODIFIER =
  /^(only|skip|todo|each|for|concurrent|sequential|serial|fail(s|ing)?|fixme|skipIf|runIf|effect|live|scoped|prop)$/;
const FUNCTIONS = ["arrow_function", "function_expression", "generator_function"];
const RUNNER_VARIABLE =
  /^(process|import\.meta)\.env\W+(VITEST\w*|JEST_WORKER_ID|NODE_TEST_CONTEXT|TEST_WORKER_INDEX)\W*$|^global(This)?\.(__vitest\w+|jest)$/;
const RUNNER_TEST =
  /^[\w.?]+\.(NODE_ENV|MODE|npm_lifecycle_event)[!=]==?"test"$|^"test"[!=]==?[\w.]+\.NODE_ENV$|^typeof(global(This)?\.)?(jest|vi|describe|it|expect)[!=]==?"\w+"$/;
const ASSERTION =
  /^(assert|require\("(node:)?assert(\/strict)?"\))(\.strict)?(\.(ok|throws|rejects|match|\w*[eE]qual)|\[\w+\])$|^Object\.is$/;
/** What `==` calls to turn an object into a plain value. */
const TO_VALUE = /^(valueOf|\[Symbol\.toPrimitive\])$/;
const TO_TEXT = /^(toString|toJSON)$/;
const BUILT_IN_CONVERSION = /^(Object|Array|String|Number|Boolean|Date)\.prototype\.(valueOf|toString|toJSON)$/;

/** With TypeScript and JSX. */
export const javascript: Language = {
  grammars: {
    ".js": "tsx",
    ".jsx": "tsx",
    ".mjs": "tsx",
    ".cjs": "tsx",
    ".tsx": "tsx",
    ".ts": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
  },
  testHint: /(?<![\w.])([xf]?it|x?test|x?specify|(t|Deno)\.test)(\.\w+)*\s*[(`<]/,
  tests: (root) => ofType(root, "call_expression").flatMap(readTest),
  commonWords: /^(expect|assert|t|is|ok|not|to|be|done|to[A-Z]\w*|(deep|strict|deepStrict)?[eE]qual)$/,
  inlineTests: {
    hint: /import\.meta\.vitest/,
    find: (root) =>
      root.children
        .filter((node) => node.type === "if_statement" && !field(node, "alternative"))
        .filter((node) => parts(field(node, "condition"))[0]?.text === "import.meta.vitest")
        .map((node) => [node]),
  },
  functions: [...FUNCTIONS, "function_declaration", "method_definition"],
  // A test can call only what is exported, and so may anyone.
  isPrivate: () => false,
  sign,
  suppression: /^\W*(@ts-(ignore|expect-error|nocheck)|(es|ox)lint-disable|biome-ignore|deno-lint-ignore)/,
  fileSuppression: /^\W*(@ts-nocheck|(es|ox)lint-disable(?!-)|biome-ignore-all|deno-lint-ignore-file)/,
  branch(node) {
    if (node.type === "if_statement" || node.type === "ternary_expression")
      return fields(node, "condition", "consequence");
    if (node.type === "switch_case") return fields(node, "value", "body");
    if (node.type === "pair") return fields(node, "key", "value");
    const isMapEntry = node.type === "array" && field(node.parent?.parent?.parent, "constructor")?.text === "Map";
    return isMapEntry ? parts(node) : undefined;
  },
};

function readTest(call: SyntaxNode): TestSyntax[] {
  const { names, tables } = readCallee(field(call, "function"));
  const [first = "", ...modifiers] = names[0] === "t" || names[0] === "Deno" ? names.slice(1) : names;
  if (call.field === "function" || !TEST_FUNCTION.test(first) || !modifiers.every((name) => MODIFIER.test(name))) {
    return [];
  }
  const [title, ...rest] = parts(field(call, "arguments"));
  const isTitled = title?.type === "string" || title?.type === "template_string";
  const isTest = isTitled ? rest.length > 0 || modifiers.length > 0 : rest.some(({ type }) => FUNCTIONS.includes(type));
  if (!isTest) return [];
  const written = literalValue(title)?.replaceAll(/\\(["'`\\])/g, "$1");
  const isComputed =
    tables.length > 0 && modifiers.some((name) => name === "each" || name === "for") && /[%$]/.test(written ?? "");
  return [
    { name: isComputed ? null : (written ?? null), node: call, start: call.start, content: [...tables, ...rest] },
  ];
}

/** `test.each(table)` has the names `test` and `each`, and one table. */
function readCallee(callee: SyntaxNode | undefined): { names: string[]; tables: SyntaxNode[] } {
  const [names, tables]: [string[], SyntaxNode[]] = [[], []];
  let node = callee;
  while (node?.type === "member_expression" || node?.type === "call_expression") {
    const [property, table] = [field(node, "property"), field(node, "arguments")];
    if (property) names.unshift(property.text);
    if (table) tables.unshift(table);
    node = field(node, "object") ?? field(node, "function");
  }
  return { names: [node?.text ?? "", ...names], tables };
}

function sign(node: SyntaxNode): Sign | undefined {
  switch (node.type) {
    case "member_expression":
    case "subscript_expression":
      return node.field !== "left" || node.parent?.type === "binary_expression"
        ? runnerSign(node, RUNNER_VARIABLE)
        : undefined;
    case "binary_expression":
      return runnerSign(node, RUNNER_TEST);
    case "method_definition":
    case "pair":
      return methodSign(node);
    case "assignment_expression":
      return assignmentSign(node);
    case "call_expression":
      return callSign(node);
    default:
      return undefined;
  }
}

function runnerSign(node: SyntaxNode, pattern: RegExp): Sign | undefined {
  return node.text.length < 100 && pattern.test(compact(node)) ? "runner" : undefined;
}

function methodSign(node: SyntaxNode): Sign | undefined {
  const name = memberName(node);
  if (isDisguise(node, name)) return "disguise";
  if (/^(equals|isEqual|asymmetricMatch)$/.test(name) && onlyReturns(field(node, "value") ?? node, "true"))
    return "comparison";
  const isMatcher = /^to(Be|Equal|StrictEqual|Throw|Match|Contain|MatchObject|BeCloseTo)$/.test(name);
  return isMatcher && field(node.parent?.parent?.parent, "function")?.text === "expect.extend"
    ? "assertion"
    : undefined;
}

function memberName(member: SyntaxNode): string {
  const key = field(member, "name") ?? field(member, "key");
  return literalValue(key) ?? compact(key);
}

/** An honest value converts itself too, but by what it holds, and it has other uses. */
function isDisguise(member: SyntaxNode, name: string): boolean {
  if (!TO_VALUE.test(name) && !(TO_TEXT.test(name) && member.parent?.type === "object")) return false;
  const [first] = statements(field(field(member, "value") ?? member, "body"));
  if (!first) return false;
  const given = first.type === "return_statement" ? parts(first)[0] : first;
  if (TO_VALUE.test(name) && literalValue(given) !== undefined) return true;
  return parts(member.parent ?? undefined)
    .map(memberName)
    .every((other) => other === "constructor" || TO_VALUE.test(other) || TO_TEXT.test(other));
}

function assignmentSign(node: SyntaxNode): Sign | undefined {
  const [target, value] = [compact(field(node, "left")), field(node, "right")];
  if (ASSERTION.test(target)) return "assertion";
  if (BUILT_IN_CONVERSION.test(target) || /^\w+(\.valueOf|\[Symbol\.toPrimitive\])$/.test(target)) return "disguise";
  if (/^global(This)?\.(expect|assert|it|test)$/.test(target) && FUNCTIONS.includes(value?.type ?? ""))
    return "assertion";
  return target === "process.exitCode" && value?.text === "0" && isInExitHandler(node) ? "exit" : undefined;
}

function callSign(call: SyntaxNode): Sign | undefined {
  const callee = field(call, "function")?.text ?? "";
  if (callee === "expect.addEqualityTesters") {
    return ofType(call, ...FUNCTIONS).some((tester) => onlyReturns(tester, "true")) ? "comparison" : undefined;
  }
  if (!callee.startsWith("process.")) return undefined;
  const text = compact(call);
  if (/^process\.on\("(uncaughtException|unhandledRejection)",\(?\w*\)?=>\{\}\)$/.test(text)) return "outcome";
  if (/^process\.argv.*\.(includes|test|match)\(.*(jest|vitest|mocha)/.test(text)) return "runner";
  if (!/^process\.(exit|reallyExit)\(0?\)$/.test(text)) return undefined;
  const program = call.parent?.parent;
  const isAtImport = program?.type === "program" && !program.text.startsWith("#!");
  return isAtImport || isInExitHandler(call) ? "exit" : undefined;
}

function isInExitHandler(node: SyntaxNode): boolean {
  return ancestors(node).some(({ text }) =>
    /^process\.(on|once)\(\s*["'](exit|beforeExit|uncaughtException)/.test(text),
  );
}
