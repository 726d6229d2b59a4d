// `go test`. It is run with `-json`, and the events are printed as the plain command would print them.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { measure } = require("./go-coverage.cjs");
const { guarded, joinNames, openResults } = require("./results.cjs");

const STATUSES = { pass: "passed", fail: "failed", skip: "skipped" };
const FRAMING = /^\s*(=== (RUN|PAUSE|CONT|NAME) |--- (PASS|FAIL|SKIP): )/;

function adapt(args) {
  const has = (flags) => args.some((arg) => new RegExp(`^--?(test\\.)?(${flags})(=(?!false)|$)`).test(arg));
  if (has("c|n|h|help|list|bench|fuzz")) return undefined;
  const folderAt = args.findIndex((arg) => /^-C(=|$)/.test(arg));
  const folder = folderAt < 0 ? "." : args[folderAt].slice(3) || args[folderAt + 1];
  // `-C` has to be the first flag.
  const flagsAt = Math.max(args.indexOf("test") + 1, folderAt + (args[folderAt] === "-C" ? 2 : 1));
  const print = has("json") ? (_event, line) => console.log(line) : has("v") ? printVerbose : plainPrinter();
  const folderOf = folderFinder(folder, args);
  const onEvent = recorder(guarded(remembered((name) => readTests(folderOf(name)))));
  const flags = [...(has("json") ? [] : ["-json"]), ...(has("cover\\w*") ? [] : measure(folderOf))];
  return {
    command: ["go", ...args.toSpliced(flagsAt, 0, ...flags)],
    onLine(line) {
      const event = guarded(JSON.parse)(line) ?? { Output: `${line}\n` };
      print(event, line);
      // Before Go 1.24, a failed build is no event.
      const unbuilt = event.Action ? null : /^FAIL\s+(\S+) \[\w+ failed\]/.exec(line);
      onEvent(unbuilt ? { Action: "fail", Package: unbuilt[1] } : event);
    },
  };
}

function printVerbose({ Action, Output = "" }) {
  (Action === "build-output" ? process.stderr : process.stdout).write(Output);
}

/** Holds a test's output back, and prints it only if the test does not pass. */
function plainPrinter() {
  const held = new Map();
  return (event) => {
    const { Action, Package, Test, Output = "" } = event;
    if (!held.has(Package)) held.set(Package, new Map());
    const tests = held.get(Package);
    if (!Test) {
      for (const text of tests.values()) process.stdout.write(text);
      tests.clear();
      if (Output !== "PASS\n" && !Output.startsWith("coverage: ")) printVerbose(event);
    } else if (Action === "pass" || Action === "skip") tests.delete(Test);
    else if (Output.trimStart().startsWith(`--- FAIL: ${Test} `)) tests.set(Test, Output + (tests.get(Test) ?? ""));
    else if (!FRAMING.test(Output)) tests.set(Test, (tests.get(Test) ?? "") + Output);
  };
}

function recorder(findTests) {
  const record = openResults();
  const packages = new Map();
  return ({ Action, ImportPath, FailedBuild, Package = ImportPath, Test, Output = "" }) => {
    if (!packages.has(Package)) packages.set(Package, { output: "", running: new Map(), hasFailedTest: false });
    const state = packages.get(Package);
    const end = (test, status) => {
      const names = test.split("/");
      const place = findTests(Package)?.places.get(names[0]);
      const message = state.running.get(test) || state.output;
      record(`${Package} ${test}`, { ...place, name: joinNames(names), status, message });
      state.running.delete(test);
      state.hasFailedTest ||= status === "failed";
    };
    if (Test && STATUSES[Action]) end(Test, STATUSES[Action]);
    else if (Action === "run") state.running.set(Test, "");
    else if (state.running.has(Test))
      state.running.set(Test, state.running.get(Test) + (FRAMING.test(Output) ? "" : Output));
    else state.output += Output;
    if (Test || Action !== "fail") return;
    // A timeout or an exit ends the package and leaves its tests open.
    for (const test of state.running.keys()) end(test, "failed");
    const message = packages.get(FailedBuild)?.output ?? state.output;
    if (!state.hasFailedTest)
      for (const file of findTests(Package).files) record(file, { file, status: "failed", message });
  };
}

/** Returns a function that gives a package's folder. */
function folderFinder(cwd, args) {
  const list = (...rest) => execFileSync("go", ["list", ...rest], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  const modules = (guarded(list)("-m", "-f", "{{.Path}}\t{{.Dir}}") ?? "").split("\n").map((line) => line.split("\t"));
  return remembered((name) => {
    if (name === "command-line-arguments")
      return path.resolve(
        cwd,
        args.find((arg) => arg.endsWith(".go")),
        "..",
      );
    const [prefix, folder] = modules.find(([each]) => `${name}/`.startsWith(`${each}/`)) ?? [];
    const guess = folder && folder + name.slice(prefix.length);
    return guess && fs.existsSync(guess) ? guess : list("-e", "-f", "{{.Dir}}", name);
  });
}

function remembered(find) {
  const known = new Map();
  return (name) => known.get(name) ?? known.set(name, find(name)).get(name);
}

/** A package's test files, and the place of each test in them. */
function readTests(folder) {
  const files = fs.readdirSync(folder).flatMap((name) => (name.endsWith("_test.go") ? path.join(folder, name) : []));
  const places = new Map();
  for (const file of files)
    for (const [index, text] of fs.readFileSync(file, "utf8").split("\n").entries())
      places.set(/^func\s+([^\s(]+)/.exec(text)?.[1], { file, line: index + 1 });
  return { files, places };
}

module.exports = { adapt };
