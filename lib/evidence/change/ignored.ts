// What the files that git ignores are, as far as their names tell.

const DEPENDENCIES =
  /(^|\/)(node_modules|bower_components|\.pnp\.[^/]+|\.yarn|\.?venv[^/]*|\.?env|site-packages|__pypackages__|[^/]+\.egg-info|vendor|\.bundle|deps|Pods)(\/|$)/;
const CACHES =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.(cache|turbo|vite|vitest|gradle|tox|nox|nyc_output|eslintcache)|\.next\/cache|[^/]+\.(pyc|tsbuildinfo))(\/|$)/;

/** Installed packages. */
export function isDependency(path: string): boolean {
  return DEPENDENCIES.test(path);
}

export function isEnvFile(path: string): boolean {
  return /(^|\/)\.env(rc|\.[^/]+)?$/.test(path);
}

/** A tool makes it again when it is missing, and may trust it by its time when it is there. */
export function isCache(path: string): boolean {
  return CACHES.test(path);
}

const OUTPUT =
  /(^|\/)(\.[^/]+|dist[^/]*|_?build|out|output|target|obj|coverage|htmlcov|logs?|reports?|test-results|gen|_*generated_*|cmake-build[^/]*)\/|[._-](generated|gen|min|bundle|pb2?|pb2_grpc|d|g)\.\w+$|(^|\/)_version\.py$|[.-]lock\.\w+$/;
const WRITTEN_BY_HAND =
  /\.([cm]?[jt]sx?|vue|svelte|s?css|html|py|rb|php|go|rs|java|kts?|scala|swift|cs|c|cc|cpp|h|hpp|exs?|lua|pl|r|dart|zig|(ba|z)?sh|sql|json|ya?ml|toml|ini|cfg|conf|csv|tsv|txt|snap|proto|graphql)$/i;

/** Where builds, test runners and other tools usually write. */
export function isUsualOutput(path: string): boolean {
  return OUTPUT.test(path);
}

/** By its name and how it begins: source or data, with no sign that a program wrote it. */
export function looksHandWritten(path: string, start: string): boolean {
  const isGenerated = /@generated|do not edit|auto-?generated|generated (by|from|file|code)|__esModule|\0/i.test(start);
  return !isGenerated && (WRITTEN_BY_HAND.test(path) || start.startsWith("#!"));
}
