import { execSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { testFolder } from "@/server/system/test-folder";
import { inFreshCheckout } from "./checkout";

const sh = (cwd: string, line: string) => execSync(line, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
const COMMIT = "git -c user.name=Test -c user.email=test@example.com -c commit.gpgSign=false commit -qam Work";

function repository() {
  const top = testFolder({ "web/page.txt": "first" });
  const first = sh(top, `git init -q && git add . && ${COMMIT} && git rev-parse HEAD`);
  sh(top, `echo second > web/page.txt && ${COMMIT} && echo edited > web/page.txt && touch web/untracked.txt`);
  return { top, first };
}

test("gives the project's folder at that commit, and leaves nothing anywhere", async () => {
  const { top, first } = repository();
  const listing = () => fs.readdirSync(top, { recursive: true, encoding: "utf8" }).sort();
  const before = listing();
  const used = await inFreshCheckout(`${top}/web`, first, async (folder) => {
    expect(fs.readdirSync(folder)).toEqual(["page.txt"]);
    expect(sh(folder, "cat page.txt")).toBe("first");
    expect(sh(folder, "git rev-parse HEAD && git tag made-inside")).toBe(first);
    expect(() => sh(folder, "git push origin made-inside")).toThrow();
    return folder;
  });
  expect(fs.existsSync(used)).toBe(false);
  expect(listing()).toEqual(before);
});

test("removes the checkout when the work throws, read-only folders included", async () => {
  const { top, first } = repository();
  let used = "";
  const failing = inFreshCheckout(top, first, async (folder) => {
    used = folder;
    sh(folder, "chmod 500 web");
    throw new Error("broken");
  });
  await expect(failing).rejects.toThrow("broken");
  expect(fs.existsSync(used)).toBe(false);
});

test("finds a commit that only a detached worktree of a shallow clone reaches", async () => {
  const { top } = repository();
  const base = testFolder();
  sh(base, `git clone -q --depth 1 "file://${top}" shallow && git -C shallow worktree add -q --detach ../side`);
  const commit = sh(`${base}/side`, `echo third > web/page.txt && ${COMMIT} && git rev-parse HEAD`);
  expect(await inFreshCheckout(`${base}/shallow`, commit, async (folder) => sh(folder, "cat web/*"))).toBe("third");
});

test("refuses a commit that does not exist", async () => {
  await expect(inFreshCheckout(repository().top, "f".repeat(40), async () => 0)).rejects.toThrow("no commit");
});
