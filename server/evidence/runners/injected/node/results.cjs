// What every runner's adapter shares: whose run this is, which files are wanted, and where results go.
const fs = require("node:fs");
const path = require("node:path");

const capture = path.dirname(__dirname);

/** False within a test, and within a capture that another Holdpoint started. */
function isUnclaimed() {
  return process.env.HOLDPOINT_CAPTURE === capture;
}

/** Keeps out of the results every runner that this process starts from now on. */
function claim() {
  delete process.env.HOLDPOINT_CAPTURE;
  const preload = `--require ${JSON.stringify(path.join(__dirname, "preload.cjs"))}`;
  const options = process.env.NODE_OPTIONS?.replace(preload, "").trim();
  if (options) process.env.NODE_OPTIONS = options;
  else delete process.env.NODE_OPTIONS;
}

/** Wraps a function so that its failure never fails the project's tests. */
function guarded(work) {
  return (...args) => {
    try {
      return work(...args);
    } catch {
      return undefined;
    }
  };
}

// Taken now, since a test may mock them.
const { openSync, writeSync } = fs;
const { stringify } = JSON;

/** Says that a runner has started. Returns the function that records a result, in the form that results.ts reads. */
function openResults(shared) {
  const file = path.join(capture, "results", `${process.hrtime.bigint()}-${process.pid}`);
  const descriptor = guarded(openSync)(file, "a");
  return guarded((key, result) => writeSync(descriptor, `${stringify({ key: String(key), ...shared, ...result })}\n`));
}

/** The absolute paths of the test files to run, or null for all. */
const wantedFiles = guarded(() => {
  const files = JSON.parse(fs.readFileSync(path.join(capture, "files.json"), "utf8"));
  return files && new Set(files);
});

/** The message, and the stack for the failing line. */
function describeError(error) {
  const message = String(error?.message ?? error);
  const stack = typeof error?.stack === "string" ? error.stack : "";
  return stack.includes(message) ? stack : `${message}\n${stack.replace(/^(?!\s+at ).*\n?/gm, "")}`;
}

function joinNames(names) {
  return names.filter(Boolean).join(" › ") || "(unnamed)";
}

module.exports = { capture, claim, describeError, guarded, isUnclaimed, joinNames, openResults, wantedFiles };
