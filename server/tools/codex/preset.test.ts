import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { locate } from "@/server/store/locate";
import { writableFolders } from "./preset";

test("from a worktree, Codex may write neither the main one's files nor git's hooks and settings", () => {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-test-")));
  onTestFinished(() => fs.rmSync(base, { recursive: true }));
  vi.stubEnv("XDG_CACHE_HOME", path.join(base, "cache"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const root = path.join(base, "main");
  fs.mkdirSync(path.join(root, "fcop/_lifecycle"), { recursive: true });
  const line = `git init -q && git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m Start
    git worktree add -q ../dev`;
  execFileSync("sh", ["-ec", line], { cwd: root, env: { PATH: process.env.PATH, HOME: base, NODE_ENV: "test" } });
  const from = (folder: string) =>
    writableFolders(locate(path.join(base, folder))).map((each) => path.relative(root, each));

  const cache = expect.stringMatching(/^..\/cache\/holdpoint\/\w+$/);
  const git = [".git/worktrees/dev", ".git/objects", ".git/refs", ".git/logs"];
  expect(from("dev")).toEqual(["fcop", ".holdpoint", ...git, cache]);
  expect(from("main")).toEqual(["fcop", ".holdpoint", ".git", cache]);
});
