import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PAGES } from "./pages";

const proseOf = (page) => PAGES.get(page)?.replace(/^```.*?^```/gms, "") ?? "";

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

const links = [...PAGES.keys()].flatMap((page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, to, anchor]) => ({
    page,
    file: to ? path.posix.join(path.posix.dirname(page), to) : page,
    anchor,
  })),
);

test("every relative link leads to a file, and to a heading in it", () => {
  const broken = links.filter(
    ({ file, anchor }) => !fs.existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("the README leads to every page", () => {
  const reached = links.filter(({ page }) => page === "README.md").map(({ file }) => file);
  expect([...PAGES.keys()].filter((page) => !reached.includes(page))).toEqual(["README.md"]);
});
