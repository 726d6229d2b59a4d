import { expect, test } from "vitest";
import { traceScripts } from "./scripts";

const scripts = new Map(
  Object.entries({ pretest: "sh ./prepare.sh", test: "npm run unit", unit: "node --test a.test.js", lint: "./lint" }),
);

test.each(["npm test", "npm t", "npm --loglevel silent test", "timeout 60 npm test", "bash -c 'CI=1 npm test'"])(
  "%s is followed through package.json, and its tests are not scripts",
  (command) => {
    expect(traceScripts(command, scripts)).toEqual({
      files: ["prepare.sh"],
      entries: { pretest: "sh ./prepare.sh", test: "npm run unit", unit: "node --test a.test.js" },
    });
  },
);

test.each([
  ["bash -e test.sh", ["test.sh"]],
  ["bash -o pipefail ../test.sh", ["../test.sh"]],
  ["npx tsx scripts/check.ts", ["scripts/check.ts"]],
  ["node --import tsx scripts/check.ts", ["scripts/check.ts"]],
  ["uv run python 检查.py", ["检查.py"]],
  ["(cd web && ./test.sh) && ./test.sh", ["web/test.sh", "test.sh"]],
  ["make -C api -f checks.mk test", ["api/checks.mk"]],
  ["make test", ["Makefile", "makefile", "GNUmakefile"]],
  ["cd web && npm test", ["web/package.json"]],
  ["npm --prefix web test", ["web/package.json"]],
  ["python -m pytest tests/a.py", []],
  ["node -e 'process.exit(0)' a.js", []],
  ["/usr/bin/true && sh $SCRIPT", []],
])("%s starts %j", (command, files) => expect(traceScripts(command, scripts)).toEqual({ files, entries: {} }));

test("the scripts that npm runs before and after one are followed too", () => {
  const around = { pretest: "true", test: "true", posttest: "sh ./tidy.sh" };
  expect(traceScripts("npm test", new Map(Object.entries(around)))).toEqual({ files: ["tidy.sh"], entries: around });
});
