import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readDiff } from "./tree-diff";
import { TreeStore } from "./tree-store";

/** The diff between what two shell scripts leave. */
async function diffOf(before, after, { marked = [], folder = "." } = {}) {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-diff-")));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  const tree = (script) => execSync(`${script} && git add -A && git write-tree`, { cwd }).toString().trim();
  const trees = [tree(`git init -q && ${before}`), tree(after)];
  const { files } = await readDiff(new TreeStore(path.join(cwd, folder)), trees, () => true, marked);
  return Object.fromEntries(files.map((file) => [file.path, file]));
}

test("a rename is one file, and a mode, a link and a binary are each told", async () => {
  const files = await diffOf(
    "seq 50 > old.txt && echo run > run.sh && echo text > link && printf 'a\\0' > logo.png",
    "mv old.txt '新 name.txt' && echo 51 >> '新 name.txt' && chmod +x run.sh && ln -sf run.sh link && printf 'b\\0' > logo.png",
  );
  expect(Object.keys(files)).toEqual(["link", "logo.png", "run.sh", "新 name.txt"]);
  expect(files["新 name.txt"]).toMatchObject({ before: { path: "old.txt" }, added: 1, removed: 0 });
  expect(files["run.sh"]).toMatchObject({ before: { mode: "100644" }, after: { mode: "100755" }, hunks: "" });
  expect(files.link).toMatchObject({ after: { mode: "120000" }, added: 1, removed: 1 });
  expect(files["logo.png"]).toMatchObject({ unshown: "binary", after: { bytes: 2 } });
});

test("no attribute or setting hides or bends source", async () => {
  const files = await diffOf(
    "git config diff.suppressBlankEmpty true && echo '* -diff' > .gitattributes && printf 'a\\n\\nb\\n' > a.js",
    "printf 'a\\n\\nc\\n' > a.js",
  );
  expect(files["a.js"].hunks).toBe("@@ -1,3 +1,3 @@\n a\n \n-b\n+c\n");
});

test("a file past the limit is named, and not read", async () => {
  const files = await diffOf("true", "seq 200000 > big.txt");
  expect(files["big.txt"]).toMatchObject({ unshown: "too_large", hunks: "" });
});

test("marked lines are shown in changed and unchanged files, in a project below the repository's root", async () => {
  const marked = ["a.txt", "b.txt", "absent.txt"].map((file) => ({ file, line: 20 }));
  const files = await diffOf(
    "mkdir app && seq 99 > app/a.txt && seq 98 > app/b.txt",
    "echo more >> app/a.txt && echo outside > c.txt",
    { marked, folder: "app" },
  );
  expect(Object.keys(files)).toEqual(["a.txt", "b.txt"]);
  expect(files["a.txt"].hunks.match(/@@.*@@/g)).toEqual(["@@ -17,14 +17,14 @@", "@@ -97,3 +97,4 @@"]);
  expect(files["b.txt"]).toMatchObject({ added: 0, hunks: expect.stringContaining("\n 20\n") });
});
