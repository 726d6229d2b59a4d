// Loaded into every Node process of a check. It finds out whether the process is a test runner.
const fs = require("node:fs");
const path = require("node:path");
const { capture, guarded, isUnclaimed } = require("./results.cjs");

/** Each adapter, with the script that starts its runner. */
const RUNNERS = {
  "./vitest.cjs": /\/vitest\/(vitest\.mjs|dist\/cli(-wrapper)?\.js)$/,
  "./jest.cjs": /\/(jest(-cli)?\/bin\/jest|(react-scripts|craco(\/dist)?)\/scripts\/test)\.js$/,
  "./mocha.cjs": /\/mocha\/(bin\/_?mocha(\.c?js)?|lib\/cli\/cli\.c?js)$/,
  "./playwright.cjs": /\/(@playwright\/test|playwright)\/cli\.js$/,
};

function start() {
  const shim = path.join(capture, "shims/node");
  // The shim leaves the PATH as it runs, and the scripts that npm starts need it too.
  if (process.env.PATH && !process.env.PATH.includes(shim)) process.env.PATH = `${shim}:${process.env.PATH}`;
  const script = guarded(fs.realpathSync)(process.argv[1]) ?? "";
  const adapter = Object.keys(RUNNERS).find((each) => RUNNERS[each].test(script));
  require(adapter ?? "./node-test.cjs").attach(script);
}

if (isUnclaimed() && require("node:worker_threads").isMainThread) guarded(start)();
