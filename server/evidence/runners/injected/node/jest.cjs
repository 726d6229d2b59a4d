// Jest. `--reporters` would replace the project's, so one more is added to its scheduler.
const Module = require("node:module");
const { claim, guarded, joinNames, openResults, wantedFiles } = require("./results.cjs");

function attach() {
  const load = Module._load;
  Module._load = function (request, ...rest) {
    const exported = load.call(this, request, ...rest);
    return request === "@jest/core" ? { __esModule: true, ...exported, runCLI: wrapRun(exported) } : exported;
  };
}

function wrapRun(core) {
  return async (options, projects) => {
    claim();
    if (options.listTests || options.showConfig || options.clearCache) return core.runCLI(options, projects);
    const wanted = wantedFiles();
    await patchScheduler(core, wanted).catch(() => {});
    // With `--updateSnapshot`, no snapshot could fail.
    const own = { testLocationInResults: true, ...(options.updateSnapshot && { updateSnapshot: false }) };
    return core.runCLI({ ...options, ...own, ...(wanted && { coverageThreshold: '{"global":{}}' }) }, projects);
  };
}

async function patchScheduler(core, wanted) {
  const prototype = Object.getPrototypeOf(await core.createTestScheduler({ reporters: [] }, {}, {}));
  const { scheduleTests } = prototype;
  const record = openResults({ isIsolated: true });
  let count = 0;
  const onTestResult = guarded((_test, outcome) => listResults(outcome).forEach((each) => record(count++, each)));
  prototype.scheduleTests = function (tests, ...rest) {
    this.addReporter({ onTestResult, getLastError() {} });
    return scheduleTests.call(this, wanted ? tests.filter(({ path }) => wanted.has(path)) : tests, ...rest);
  };
}

function listResults({ testFilePath: file, testResults, testExecError, failureMessage }) {
  const tests = testResults.map(({ ancestorTitles, title, location, status, failing, failureMessages }) => ({
    file,
    name: joinNames([...ancestorTitles, title]),
    line: location?.line,
    status: status === "failed" || (status === "passed" && !failing) ? status : "skipped",
    message: failureMessages[0],
  }));
  if (!testExecError) return tests;
  const message = (failureMessage ?? testExecError.message).replace(/^.*Test suite failed to run.*\n/, "");
  return [...tests, { file, status: "failed", message }];
}

module.exports = { attach };
