// Playwright Test, which adds the reporter that PW_TEST_REPORTER names to the project's own.
const { claim, describeError, guarded, joinNames, openResults } = require("./results.cjs");

const STATUSES = { expected: "passed", flaky: "passed", unexpected: "failed", skipped: "skipped" };

module.exports = class Reporter {
  static attach() {
    if (process.argv[2] !== "test" || process.argv.includes("--list") || process.env.PW_TEST_REPORTER) return;
    claim();
    process.env.PW_TEST_REPORTER = __filename;
  }

  constructor() {
    delete process.env.PW_TEST_REPORTER;
    const record = openResults();
    this.onTestEnd = guarded((test, result) => record(`${test.id} ${test.repeatEachIndex}`, toResult(test, result)));
    this.onError = guarded((error) => {
      const file = error.location?.file;
      if (file) record(file, { file, line: error.location.line, status: "failed", message: describeError(error) });
    });
  }

  printsToStdio() {
    return false;
  }
};

function toResult(test, { error }) {
  const suites = [];
  for (let suite = test.parent; suite; suite = suite.parent) suites.unshift(suite);
  const [, project, fileSuite, ...groups] = suites;
  const { file } = fileSuite.location;
  const status = STATUSES[test.outcome()];
  return {
    file,
    name: joinNames([project, ...groups, test].map(({ title }) => title)),
    line: test.location.file === file ? test.location.line : null,
    status: status === "passed" && test.expectedStatus !== "passed" ? "skipped" : status,
    message: error && describeError(error),
  };
}
