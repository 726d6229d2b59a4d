import { execSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { settingsSchema } from "@/lib/settings/settings";
import { testFolder } from "@/server/system/test-folder";
import { runOneInScratch } from "./run-in-scratch";

const SAVE = "git add -A; git -c user.name=Test -c user.email=test@example.com commit -qm Work";

test("build output counts only if it was made from the source that is checked", async () => {
  vi.stubEnv("XDG_CACHE_HOME", testFolder());
  const top = testFolder({ ".gitignore": "dist\n", "src/rate.ts": "right" });
  const sh = (line) => execSync(`set -e; ${line}`, { cwd: top, stdio: "pipe" });
  const check = (line, commit = "HEAD") => {
    const settings = settingsSchema.parse({ checks: { tests: line } });
    const plan = { commit, worktree: top, authored: [], setup: "never" as const };
    return runOneInScratch(settings.checks.tests!, { settings }, plan, []);
  };
  const [build, read] = ["mkdir -p dist; cp src/rate.ts dist/bundle.js", "grep right dist/bundle.js"];
  sh(`git init -q; ${build}; echo words > README.md; ${SAVE}`);
  expect((await check(read)).result).toBe("passed");
  sh(`printf wrong > src/rate.ts; ${SAVE}`);
  expect(await check(read)).toMatchObject({ result: "unknown", why: expect.stringContaining("only with `dist`") });
  expect((await check(`${build}; ${read}`)).result).toBe("failed");
  sh(`printf right > src/rate.ts; ${build}`);
  expect((await check(read)).result).toBe("unknown");
  expect((await check(read, "HEAD~")).result).toBe("passed");
}, 30_000);
