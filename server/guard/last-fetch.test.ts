import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { fetchesFor } from "./last-fetch";

test("a clone counts as a fetch, and neither a push nor a fetch of another remote does", async () => {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-fetch-")));
  onTestFinished(() => fs.rmSync(base, { recursive: true }));
  const env = {
    PATH: process.env.PATH,
    HOME: base,
    NODE_ENV: "test",
    GIT_COMMITTER_DATE: "2026-08-05T13:00:00Z",
  } as const;
  execSync(
    `git init -qb main origin && git -C origin -c user.name=Test -c user.email=test@example.com commit -qm One --allow-empty &&
    git clone -q origin work && git init -q --bare fork.git && git init -q --bare spare.git && cd work &&
    git remote add fork ../fork.git && git remote add spare ../spare.git &&
    git push -q fork main && git push -q spare main && git fetch -q spare`,
    { cwd: base, env },
  );
  expect(await fetchesFor("cd work && git push; git push fork; git push spare", base)).toEqual([
    { remote: "origin", at: "2026-08-05T13:00:00.000Z" },
    { remote: "fork", at: null },
    { remote: "spare", at: expect.any(String) },
  ]);
});
