import fs from "node:fs";

/** The manual's pages by their paths, for the tests that keep it true. */
export const PAGES = new Map(
  ["README.md", "CONTRIBUTING.md", ...fs.readdirSync("docs").map((name) => `docs/${name}`)]
    .filter((file) => file.endsWith(".md"))
    .map((file) => [file, fs.readFileSync(file, "utf8")]),
);
