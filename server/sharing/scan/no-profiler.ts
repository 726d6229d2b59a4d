/** Bundled in place of secretlint's profiler, which keeps every mark for ever and so slows a server down. */
export const secretLintProfiler = { mark(): void {} };
