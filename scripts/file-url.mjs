// Stands in for `import.meta.url` in a CommonJS bundle.
export const __fileUrl = require("node:url").pathToFileURL(__filename).href;
