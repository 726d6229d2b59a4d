// `cargo test`. Stable Rust has no other format than the text, so that is read.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { stripVTControlCharacters } = require("node:util");
const { guarded, joinNames, openResults } = require("./results.cjs");

const STATUSES = { ok: "passed", FAILED: "failed", ignored: "skipped" };
const TARGET = /^ +(?:Running .*\((.+)\)|Doc-tests \S+)$/;
const PROGRESS = /^ +(Compiling|Finished|Running|Doc-tests|Downloading|Downloaded|Updating|Locking|Blocking) /;

function adapt(args) {
  if (args.some((arg) => /^(--no-run|--list|--help|-h|--message-format|--format)(=|$)/.test(arg))) return undefined;
  // A quiet run names no test. So the run is an ordinary one, and the lines that it adds are not shown.
  const loud = args.filter((arg) => arg !== "-q" && arg !== "--quiet");
  const isQuiet = loud.length < args.length;
  const read = recorder(workspaceOf(args));
  let isBuilt = false;
  return {
    // Cargo names each target on stderr, and its results follow on stdout. Only one pipe keeps their order.
    command: ["sh", "-c", 'exec cargo "$@" 2>&1', "cargo", ...loud],
    onLine(line) {
      const text = stripVTControlCharacters(line);
      isBuilt ||= TARGET.test(text);
      const isCargos = !isBuilt || PROGRESS.test(text) || text.startsWith("error: ");
      const isHidden = isQuiet && (PROGRESS.test(text) || /^test .* \.\.\. (ok|ignored.*)$/.test(text));
      if (!isHidden) (isCargos ? process.stderr : process.stdout).write(`${line}\n`);
      read(text);
    },
  };
}

function workspaceOf(args) {
  const words = args.flatMap((arg) => arg.split(/(?<=^--manifest-path)=/));
  const at = words.indexOf("--manifest-path");
  const toolchain = args[0].startsWith("+") ? [args[0]] : [];
  const locate = [...toolchain, "locate-project", "--workspace", ...(at < 0 ? [] : words.slice(at, at + 2))];
  return path.dirname(JSON.parse(execFileSync("cargo", locate, { stdio: "pipe" })).root);
}

function recorder(workspace) {
  const record = openResults();
  const results = new Map();
  let target = 0;
  let identify = null;
  let isListing = false;
  let running = null;
  let explained = null;
  const end = (test, status) => {
    results.set(test, { name: test, ...identify(test), status });
    record(`${target} ${test}`, results.get(test));
    running = null;
  };
  return (text) => {
    const header = TARGET.exec(text);
    if (header) {
      target++;
      identify = guarded(
        header[1] ? guarded(testFinder)(header[1], workspace) : (test) => findDoctest(test, workspace),
      );
    }
    if (/^running \d+ tests?$/.test(text) && !explained) isListing = true;
    // What follows quotes the tests' own output.
    if (/^(failures:$|successes:$|test result: )/.test(text)) [isListing, explained] = [false, null];
    if (isListing) {
      // With one thread and `--nocapture`, a test's output comes between its name and its result.
      const [, test = running, rest = text] =
        /test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. (.*)$/.exec(text) ?? [];
      const status = STATUSES[/^(ok|FAILED|ignored)(?:$|, )/.exec(rest)?.[1]];
      if (test && status) end(test, status);
      else running = test;
      return;
    }
    const heading = /^---- (.+) stdout ----$/.exec(text);
    if (heading) explained = { test: heading[1], lines: [] };
    else if (
      explained &&
      results.has(explained.test) &&
      explained.lines.length < 200 &&
      !text.startsWith("note: run with")
    ) {
      explained.lines.push(text);
      const message = explained.lines
        .join("\n")
        .replace(/^[^]*?^thread '.*'(?: \(\d+\))? panicked at (?:\S+:\n)?/m, "");
      record(`${target} ${explained.test}`, {
        ...results.get(explained.test),
        message: message.split("stack backtrace:")[0],
      });
    }
  };
}

function findDoctest(test, workspace) {
  const [, file, item, line] = /^(.+?) - (.*?) ?\(line (\d+)\)/.exec(test);
  return { file: path.resolve(workspace, file), name: joinNames(["doctest", item]), line: Number(line) };
}

/** Returns a function that gives a test's place. The compiler lists a binary's sources in a file beside it. */
function testFinder(binary, workspace) {
  const rules = fs.readFileSync(`${binary}.d`, "utf8").matchAll(/^(.+\.rs):$/gm);
  const files = [...rules].map(([, file]) => path.resolve(workspace, file.replaceAll("\\ ", " ")));
  const sources = files.map((file) => {
    const modules = path.relative(path.dirname(files[0]), file).replace(/(\/mod)?\.rs$/, "");
    return {
      file,
      modules: file === files[0] ? [] : modules.split("/"),
      lines: fs.readFileSync(file, "utf8").split("\n"),
    };
  });
  sources.sort((a, b) => b.modules.length - a.modules.length);
  return (test) => {
    const names = test.split("::");
    const definition = new RegExp(`\\bfn (r#)?${names.at(-1)}\\s*[(<]`);
    const lineIn = ({ lines }) => lines.findLastIndex((text) => definition.test(text)) + 1;
    const enclosing = sources.filter(({ modules }) => modules.every((module, depth) => module === names[depth]));
    // A test that a macro writes has no `fn`, and `#[path]` puts a module in any file.
    const isElsewhere = enclosing.length === 1 && names.length > 1 && !lineIn(enclosing[0]);
    const source = (isElsewhere && sources.find(lineIn)) || enclosing[0];
    return { file: source.file, name: joinNames(names), line: lineIn(source) };
  };
}

module.exports = { adapt };
