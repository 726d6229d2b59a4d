import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { testFolder } from "@/server/system/test-folder";
import { checkoutAround } from "./checkout";

test.for(["store", "store/.git"])("a worktree finds the main checkout of a git folder in %s", (store) => {
  const base = testFolder({ "store/.keep": "" });
  const sh = (line) => execSync(`set -e; ${line}`, { cwd: base, stdio: "pipe" });
  sh(`rm store/.keep; git init -q --separate-git-dir ${store} main; cd main
    git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m Start; git worktree add -q ../side`);
  sh(`mkdir -p ${store}/holdpoint/backup; printf "${base}/main" > ${store}/holdpoint/backup/home`);
  expect(checkoutAround(`${base}/side`)?.mainTop).toBe(`${base}/main`);
  sh("rm main/.git; git init -q main");
  expect(checkoutAround(`${base}/side`)?.mainTop).not.toBe(`${base}/main`);
});
