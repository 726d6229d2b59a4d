// A module hook that hands Vitest's main class to the adapter. No version exports it.
function expose(url, loaded) {
  const source = url.includes("/vitest/dist/") ? Buffer.from(loaded.source ?? "").toString() : "";
  if (!/^(class Vitest|var Vitest = class) \{/m.test(source)) return loaded;
  return { ...loaded, source: `${source}\n;globalThis[Symbol.for("holdpoint.vitest")]?.(Vitest);` };
}

exports.expose = expose;
exports.load = async (url, context, next) => expose(url, await next(url, context));
