// Mocha. It takes one reporter only, so this listens to its runner.
const { createRequire } = require("node:module");
const path = require("node:path");
const { claim, describeError, guarded, isUnclaimed, joinNames, openResults, wantedFiles } = require("./results.cjs");

function attach(script) {
  const exported = createRequire(script)(script.replace(/\/(bin|lib\/cli)\/[^/]+$/, ""));
  const { prototype } = exported.default ?? exported;
  const { loadFilesAsync, run } = prototype;
  let own = null;
  let record;
  // Not at once: given Node's flags, this process only starts the one that runs the tests.
  const isOwn = (mocha) => {
    if (!own && isUnclaimed()) {
      claim();
      own = mocha;
      record = openResults();
      const wanted = wantedFiles();
      const files = mocha.files.filter((file) => wanted?.has(path.resolve(file)));
      if (wanted) mocha.files = mocha.files.filter((file) => files.includes(file) || !looksLikeTest(file));
    }
    return mocha === own;
  };
  prototype.loadFilesAsync = async function (...args) {
    if (!guarded(isOwn)(this)) return loadFilesAsync.apply(this, args);
    let file = null;
    this.suite.on("pre-require", (_context, loading) => (file = path.resolve(loading)));
    try {
      return await loadFilesAsync.apply(this, args);
    } catch (error) {
      record("load", { file, status: "failed", message: describeError(error) });
      throw error;
    }
  };
  prototype.run = function (...args) {
    const isListening = guarded(isOwn)(this);
    const runner = run.apply(this, args);
    if (isListening) guarded(listen)(runner, record);
    return runner;
  };
}

/** Mocha loads all files into one process, so any other may set up what the tests need. */
function looksLikeTest(file) {
  return /[._-](test|spec)\.\w+$/.test(file);
}

function listen(runner, record) {
  const keys = new Map();
  const recordAs = (status) =>
    guarded((test, error) => {
      if (!keys.has(test)) keys.set(test, keys.size);
      const file = test.file ?? test.parent?.file;
      record(keys.get(test), {
        file: file && path.resolve(file),
        name: joinNames(test.titlePath()),
        status,
        message: error && describeError(error),
      });
    });
  runner.on("pass", recordAs("passed")).on("fail", recordAs("failed")).on("pending", recordAs("skipped"));
}

module.exports = { attach };
