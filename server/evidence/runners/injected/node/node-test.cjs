// `node --test`. Naming a reporter would replace the project's, so each test file's own process is listened to.
const { findSourceMap } = require("node:module");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { claim, describeError, guarded, isUnclaimed, joinNames, openResults, wantedFiles } = require("./results.cjs");

function attach(script) {
  const flags = process.execArgv.join(" ");
  if (process.env.NODE_TEST_CONTEXT) return watchFile(script);
  if (process.execArgv.includes("--test")) {
    const record = openResults();
    if (/test-isolation[= ]none/.test(flags)) onFirstTest(claim, (events) => listen(events, null, record));
    return;
  }
  // Any script may turn out to use node:test.
  let record;
  const begin = () => {
    if (isUnclaimed()) record = openResults();
    claim();
  };
  onFirstTest(begin, (events) => record && listen(events, script, record));
}

function watchFile(file) {
  const record = openResults({ isIsolated: true });
  if (wantedFiles()?.has(file) === false) process.exit(0);
  claim();
  let hasFailedTest = false;
  let crash = null;
  const failFile = (message) => record("file", { file, status: "failed", message });
  // This stands if the process is killed.
  failFile("The file's process did not finish");
  process.on("uncaughtExceptionMonitor", (error) => (crash ??= guarded(describeError)(error)));
  process.on("exit", (code) => {
    const status = Number(process.exitCode ?? code);
    if (status === 0 || hasFailedTest) record("file", { status: null });
    else failFile(crash ?? `The file's process exited ${status}`);
  });
  const recordTest = (key, result) => {
    hasFailedTest ||= result.status === "failed";
    record(key, result);
  };
  onFirstTest(claim, (events) => listen(events, file, recordTest));
}

/**
 * Finds the stream of test events, which every test holds. An async hook sees a test being made. Hooks slow every
 * promise, so this one waits for node:test to set itself up, which shows in its listening for `beforeExit`.
 */
function onFirstTest(onSetUp, useEvents) {
  process.on("newListener", function onListener(event) {
    if (event !== "beforeExit" || !process.moduleLoadList.includes("NativeModule internal/test_runner/harness")) return;
    process.off("newListener", onListener);
    onSetUp();
    let found = null;
    const useOnce = (events) => found ?? useEvents((found = events));
    const hook = require("node:async_hooks").createHook({
      init(_id, type, _trigger, test) {
        if (type !== "Test") return;
        // The test is not yet constructed, and if it is a hook such as `before`, its stream is not the run's.
        void Promise.resolve().then(guarded(() => test.parent && hook.disable() && useOnce(test.reporter)));
      },
    });
    hook.enable();
  });
}

function listen(events, script, record) {
  const names = [];
  let count = 0;
  const onEnd = guarded((event) => {
    const { error, type } = event.details ?? {};
    if (type === "suite" && (!error || error.failureType === "subtestsFailed")) return;
    const definedIn = event.file?.startsWith("file:") ? fileURLToPath(event.file) : event.file;
    const file = script ?? definedIn;
    const isSkipped = [event.skip, event.todo, event.expectFailure].some((flag) => flag || flag === "");
    record(count++, {
      file,
      name: joinNames([...names.slice(0, event.nesting), event.name]),
      line: definedIn === file ? sourceLine(file, event) : null,
      status: isSkipped ? "skipped" : error ? "failed" : "passed",
      message: error && describeError(error.cause ?? error),
    });
  });
  events.on("test:start", ({ nesting, name }) => (names[nesting] = name));
  events.on("test:pass", onEnd).on("test:fail", onEnd);
}

/** Node applies a source map itself only when its flag is given, and tsx turns them on without it. */
function sourceLine(file, { line, column }) {
  if (`${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`.includes("--enable-source-maps")) return line;
  const map = findSourceMap(pathToFileURL(file).href) ?? findSourceMap(file);
  return map ? map.findEntry(line - 1, column - 1).originalLine + 1 : line;
}

module.exports = { attach };
