import { expect, test } from "vitest";
import { pathMatcher } from "@/lib/base/globs";
import { contractSchema } from "./contract";

test.each([
  ["src/db", "src/db/a.ts"],
  ["src//db/./", "src/db/a.ts"],
  ["app/[id]/page.tsx", "app/[id]/page.tsx"],
  ["文档/*.md", "文档/说明.md"],
  ["packages/*/migrations", "packages/api/migrations/1.sql"],
  ["packages/*/migrations/", "packages/api/migrations/1.sql"],
  ["{db,vault}", "vault/key"],
  ["src/*", "src/db/a.ts"],
  [".", "a.ts"],
  ["/", "/etc/hosts"],
])("%s covers %s", (pattern, path) => expect(pathMatcher([pattern])(path)).toBe(true));

test.each([
  ["src/db", "src/db2/a.ts"],
  ["src/*.ts", "src/db/a.ts"],
  ["*.md", "docs/a.md"],
])("%s does not cover %s", (pattern, path) => expect(pathMatcher([pattern])(path)).toBe(false));

test("./ is the project's root, and can be read back from the ledger", () => {
  const contract = contractSchema.parse({ untouched: "./" });
  expect(contractSchema.parse(contract).untouched).toEqual(["."]);
});
