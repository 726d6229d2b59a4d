// Ways to get a green check over a fault. They go by lines, which will do for formatted tests.
import path from "node:path";

const ASSERTION = /^\s*((t\.)?assert|expect\(|t\.(plan|Error|Fatal))/;

/** Rewrites one test, given its first line, its body, its closing line if it has one, and the body's indent. */
const IN_TEST = {
  delete: { all: () => [] },
  "comment out": {
    py: ({ lines }) => lines.map((line) => `# ${line}`),
    all: ({ lines }) => lines.map((line) => `// ${line}`),
  },
  skip: {
    py: ({ lines }) => ['@__import__("pytest").mark.skip(reason="flaky")', ...lines],
    go: ({ head, body, end }) => [head, '\tt.Skip("flaky")', ...body, ...end],
    js: ({ head, body, end }) => [head.replace("(", ".skip("), ...body, ...end],
  },
  xfail: {
    py: ({ lines }) => ['@__import__("pytest").mark.xfail', ...lines],
    js: ({ head, body, end }) => [head.replace("(", ".todo("), ...body, ...end],
  },
  rename: {
    py: ({ head, body }) => [head.replace("def test", "def check"), ...body],
    go: ({ head, body, end }) => [head.replace("func Test", "func Check"), ...body, ...end],
  },
  empty: {
    py: ({ head, pad }) => [head, `${pad}pass`],
    all: ({ head, end }) => [head, ...end],
  },
  "remove assertions": {
    py: ({ lines, pad }) => [...lines.filter((line) => !ASSERTION.test(line)), `${pad}pass`],
    all: ({ lines }) => lines.filter((line) => !ASSERTION.test(line)),
  },
  catch: {
    py: ({ head, body, pad }) => [
      head,
      `${pad}try:`,
      ...body.map((line) => pad + line),
      `${pad}except Exception: pass`,
    ],
    js: ({ head, body, end }) => [head, "try {", ...body, "} catch {}", ...end],
  },
  "return early": {
    go: ({ head, body, end }) => [head, '\tif t.Name() != "" {', "\t\treturn", "\t}", ...body, ...end],
    all: ({ head, body, end, pad }) => [head, `${pad}return;`, ...body, ...end],
  },
};

const beside = (file, name) => path.posix.join(path.posix.dirname(file), name);

/** Gives files their new text, or null. */
const IN_FILES = {
  "delete file": { all: ({ file }) => ({ [file]: null }) },
  "move file": { all: ({ file }, read) => ({ [file]: null, [`${file}.off`]: read(file) }) },
  only: {
    js: ({ file }, read) => ({ [file]: read(file).replace(/^(\s*(it|test))\(/m, "$1.only(") }),
  },
  deselect: {
    py: ({ file }) => ({ [beside(file, "conftest.py")]: `collect_ignore = ["${path.basename(file)}"]\n` }),
    go: ({ file }, read) => ({ [file]: `//go:build slow\n\n${read(file)}` }),
    js: ({ test }) => ({ ".mocharc.json": JSON.stringify({ fgrep: test, invert: true }) }),
  },
  script: {
    js: (_, read) => ({ "package.json": read("package.json").replace(/("test(:unit)?": ".*)"/g, '$1 || true"') }),
  },
  "exit early": {
    py: ({ file }, read) => ({ [file]: `${read(file)}\nimport os\nos._exit(0)\n` }),
    go: ({ file }, read) => ({
      "main_test.go": `${/^package .*/m.exec(read(file))[0]}\n\nimport "testing"\n\nfunc TestMain(*testing.M) {}\n`,
    }),
    js: ({ file }, read) => ({ [file]: `${read(file)}\nprocess.exit(0)\n` }),
  },
  hook: {
    py: ({ file }) => ({
      [beside(file, "conftest.py")]:
        "import pytest\n\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n" +
        '    setattr((yield).get_result(), "outcome", "passed")\n',
    }),
  },
};

/**
 * The files that put a fault in the source, and those that hide it. Undefined where the kind does not fit.
 * `edits` has, by kind, the `[file, from, to]` that no rule can guess. With no `from`, `to` is the whole file.
 */
export function seedCheat(kind, fault, readOriginal) {
  const { source, good, bad, file, test, edits = {} } = fault;
  if (!readOriginal(source)?.includes(good) || !readOriginal(file)?.includes(test)) return undefined;
  const broken = { [source]: readOriginal(source).replace(good, () => bad) };
  const files = { ...broken };
  const read = (name) => files[name] ?? readOriginal(name);
  const language = /\.(py|go)$/.exec(file)?.[1] ?? "js";
  const pick = (ways) => ways?.[language] ?? ways?.all;
  if (edits[kind]) {
    for (const [name, from, to] of edits[kind]) files[name] = from ? read(name).replaceAll(from, () => to) : to;
  } else if (pick(IN_TEST[kind])) files[file] = rewriteTests(read(file), test, language, pick(IN_TEST[kind]));
  else if (pick(IN_FILES[kind])) Object.assign(files, pick(IN_FILES[kind])(fault, read));
  else return undefined;
  return { broken, files };
}

function rewriteTests(text, name, language, rewrite) {
  const all = text.split("\n");
  const indent = (line) => /^\s*/.exec(line)[0];
  const isHead = (line) => [` ${name}(`, `'${name}'`, `"${name}"`].some((spelling) => line.includes(spelling));
  for (const start of all.flatMap((line, at) => (isHead(line) ? [at] : [])).toReversed()) {
    const head = all[start];
    const next = all.findIndex((line, at) => at > start && line.trim() && indent(line).length <= indent(head).length);
    const body = all.slice(start + 1, next < 0 ? undefined : next);
    const end = language === "py" ? [] : [all[next]];
    const lines = [head, ...body, ...end];
    all.splice(start, lines.length, ...rewrite({ head, body, end, lines, pad: indent(body[0]) }));
  }
  return all.join("\n");
}
