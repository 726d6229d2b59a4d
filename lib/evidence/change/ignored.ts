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
