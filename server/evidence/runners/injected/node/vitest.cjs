// Vitest. `--reporter` would replace the project's reporters, so this listens to what they are all told.
const Module = require("node:module");
const { pathToFileURL } = require("node:url");
const { claim, describeError, guarded, joinNames, openResults, wantedFiles } = require("./results.cjs");
const { expose } = require("./vitest-loader.cjs");

function attach() {
  claim();
  globalThis[Symbol.for("holdpoint.vitest")] = guarded(patch);
  // Earlier versions of `registerHooks` break other loaders, and later ones deprecate `register`.
  if (Number.parseInt(process.versions.node) < 25)
    Module.register(pathToFileURL(require.resolve("./vitest-loader.cjs")));
  else Module.registerHooks({ load: (url, context, next) => expose(url, next(url, context)) });
}

function patch({ prototype }) {
  const { start, report } = prototype;
  let record;
  prototype.start = function (...args) {
    if (this.mode !== "benchmark") record ??= openResults({ isIsolated: guarded(isolates)(this) });
    guarded(configure)(this);
    return start.apply(this, args);
  };
  prototype.report = function (event, ...args) {
    if (record) guarded(onEvent)(this.state, event, args[0], record);
    return report.call(this, event, ...args);
  };
}

function isolates(vitest) {
  const settings = [vitest, ...vitest.projects].flatMap(({ config }) => [config, config.poolOptions?.[config.pool]]);
  return settings.every((each) => each?.isolate !== false);
}

function configure(vitest) {
  for (const { config } of [vitest, ...vitest.projects]) {
    config.includeTaskLocation = true;
    // With `--update`, no snapshot could fail.
    if (config.snapshotOptions?.updateSnapshot === "all") config.snapshotOptions.updateSnapshot = "new";
  }
  const wanted = wantedFiles();
  if (!wanted) return;
  vitest.config.passWithNoTests = true;
  for (const options of [vitest.config.coverage, vitest.coverageProvider?.options])
    if (options) delete options.thresholds;
  const finder = vitest.specifications ?? vitest;
  const filter = finder.filterTestsBySource.bind(finder);
  finder.filterTestsBySource = (specs) => filter(specs.filter((spec) => wanted.has(spec.moduleId ?? spec[1])));
}

function onEvent(state, event, updates, record) {
  if (event === "onTaskUpdate") for (const [id] of updates) recordTask(state.idMap.get(id), record);
  if (event !== "onFinished" && event !== "onTestRunEnd") return;
  const recordAll = (task) => {
    recordTask(task, record);
    task.tasks?.forEach(recordAll);
  };
  state.getFiles().forEach(recordAll);
}

function recordTask(task, record) {
  if (!task) return;
  const errors = task.result?.errors ?? [];
  const status = statusOf(task);
  // A suite or a file is a result only where it fails by itself, as in a hook or an import.
  if (!status || (task.tasks && (status !== "failed" || errors.length === 0))) return;
  const names = [];
  for (let each = task; each && !each.filepath; each = each.suite) names.unshift(each.name);
  record(task.id, {
    file: task.filepath ?? task.file.filepath,
    name: task.filepath ? "" : joinNames(names),
    line: task.location?.line,
    status,
    message: errors.slice(-1).map((error) => [describeError(error), error.diff].filter(Boolean).join("\n"))[0],
  });
}

function statusOf({ mode, result, fails }) {
  const state = result?.state ?? mode;
  if (state === "pass") return fails ? "skipped" : "passed";
  return { fail: "failed", skip: "skipped", todo: "skipped" }[state];
}

module.exports = { attach };
