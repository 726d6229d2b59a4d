import { execSync } from "node:child_process";
import fs from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TreeStore } from "@/server/git/tree-store";
import { testFolder } from "@/server/system/test-folder";
import { inScratch, ScratchError } from "./scratch";

const sh = (cwd, line, env = {}) =>
  execSync(`set -e; ${line}`, { cwd, encoding: "utf8", stdio: "pipe", env: { ...process.env, ...env } }).trim();
const SAVE = "git add -A; git commit -qm Work";
const everything = (top) => sh(top, "find . -type f -exec cksum {} + | sort");
const run = (request, line) => inScratch(request, async ({ folder, env }) => sh(folder, line, env));

beforeEach(() => {
  const home = testFolder({ config: '[user]\nname=Test\nemail=test@example.com\n[protocol "file"]\nallow=always\n' });
  vi.stubEnv("XDG_CACHE_HOME", home);
  vi.stubEnv("GIT_CONFIG_GLOBAL", `${home}/config`);
});
afterEach(() => vi.unstubAllEnvs());

function repository(files, init = "") {
  const top = testFolder(files);
  sh(top, `git init -qb main ${init}; ${SAVE}`);
  return top;
}

test.for(["sha1", "sha256"])("snapshots, compares and composes trees, and changes nothing (%s)", async (format) => {
  const top = repository({ a: "1", b: "1", c: "1", "d/e": "1" }, `--object-format=${format}`);
  sh(top, "git update-index --skip-worktree a; git update-index --assume-unchanged b; git worktree add -q trees/x");
  sh(top, "printf 2 > a; rm b; chmod +x c; ln -s a link; mkdir fcop; touch .DS_Store fcop/task");
  const before = everything(top);
  const store = new TreeStore(top);
  const tree = await store.snapshot(top);
  const changes = await store.diff("HEAD", tree);
  expect(changes.map(({ path, status, after }) => `${path} ${status} ${after?.mode}`)).toEqual([
    "a modified 100644",
    "b deleted undefined",
    "c modified 100755",
    "link added 120000",
  ]);
  const blobs = await store.blobs([changes[0].before!.hash, "f".repeat(tree.length), changes[0].after!.hash]);
  expect([...blobs.values()].map(String)).toEqual(["1", "2"]);
  const mixed = await store.compose(tree, Object.entries({ b: { from: "HEAD" }, c: { text: "3" }, "d/e": null }));
  expect(await run({ worktree: top, tree: mixed }, "test -x c; ls; cat link b c; git status -s")).toBe(
    "a\nb\nc\nlink\n213",
  );
  expect(everything(top)).toBe(before);
});

test("has the branches and tags, pushes nothing, and forgets the last run", async () => {
  const top = repository({ "web/page": "first" });
  sh(top, `git tag v1; git remote add origin "${top}"; printf second > web/page; ${SAVE}`);
  const before = everything(top);
  const request = { worktree: `${top}/web`, commit: "v1" };
  await run(request, `git tag x; ! git push origin x && ! git push "${top}" x`);
  await run(request, "git update-index --skip-worktree page; printf FIRST > page; touch left; git branch -D main");
  expect(await run(request, "ls; git tag; cat page; git show main:web/page")).toBe("page\nv1\nfirstsecond");
  expect(everything(top)).toBe(before);
});

test("borrows copies, which point at the scratch source and follow the originals", async () => {
  const top = repository({ ".gitignore": "node_modules\n.venv\n.env\n__pycache__\n", "pkg/a": "old" });
  sh(
    top,
    `mkdir -p node_modules .venv/lib __pycache__; ln -s ../pkg node_modules/near; ln -s "$PWD/pkg" node_modules/far
    printf 1 > node_modules/dep; echo "$PWD/pkg" > .venv/lib/a.pth; touch .env __pycache__/a; printf new > pkg/a`,
  );
  const before = everything(top);
  const request = { worktree: top, commit: "HEAD" };
  const read = 'test ! -e __pycache__; cat .env node_modules/near/a node_modules/far/a "$(cat .venv/lib/a.pth)/a"';
  expect(await run(request, `${read}; printf 2 > node_modules/dep; touch node_modules/left node_modules/far/b`)).toBe(
    "oldoldold",
  );
  expect(everything(top)).toBe(before);
  expect(await run(request, "test ! -e node_modules/left; cat node_modules/dep")).toBe("1");
  sh(top, "printf 3 > node_modules/dep; git worktree add -q side");
  expect(await run({ worktree: `${top}/side`, commit: "HEAD" }, `${read} node_modules/dep`)).toBe("oldoldold3");
});

test("packages that have settled still follow every change, on either side", async () => {
  const top = repository({ ".gitignore": "node_modules\nspare\n" });
  sh(top, "for p in node_modules/a node_modules/b node_modules/c spare; do mkdir -p $p/lib; printf 1 > $p/lib/x; done");
  sh(top, "printf 4 > spare/lib/x");
  const request = { worktree: top, commit: "HEAD" };
  const read = "cat node_modules/*/lib/*";
  await run(request, "sleep 2.1");
  await run(request, "printf 2 > node_modules/a/lib/x; printf 2 > node_modules/a/lib/left");
  sh(top, "printf 3 > node_modules/b/lib/x; rm -r node_modules/c; mv spare node_modules/c");
  expect(await run(request, read)).toBe("134");
  expect(await run({ ...request, omit: ["node_modules/c/lib/x"] }, read)).toBe("13");
  expect(await run(request, read)).toBe("134");
}, 20_000);

test("an editable install in an interpreter outside the project loses to the scratch source", async () => {
  const top = repository({ "pyproject.toml": "", "src/rates.py": "print('old')" });
  vi.stubEnv("PYTHONUSERBASE", testFolder());
  sh(top, `site=$(python3 -m site --user-site); mkdir -p "$site"; echo "$PWD/src" > "$site/rates.pth"`);
  expect(sh(top, `echo "print('new')" > src/rates.py; python3 -Bc "import rates"`)).toBe("new");
  expect(await run({ worktree: top, commit: "HEAD" }, 'python3 -c "import rates"')).toBe("old");
});

test("fills submodules, with their uncommitted edits in a snapshot alone", async () => {
  const top = repository({ a: "" });
  sh(top, `git submodule -q add "${repository({ rate: "old" })}" sub; git config submodule.sub.ignore all; ${SAVE}`);
  sh(top, "printf new > sub/rate");
  const tree = await new TreeStore(top).snapshot(top);
  expect(await run({ worktree: top, tree }, "cat sub/rate")).toBe("new");
  expect(await run({ worktree: top, commit: "HEAD" }, "cat sub/rate")).toBe("old");
});

test("finds a commit that only a detached worktree of a shallow clone reaches", async () => {
  const top = repository({ page: "first" });
  const base = testFolder();
  sh(top, `echo second > page; ${SAVE}`);
  sh(base, `git clone -q --depth 1 "file://${top}" shallow; git -C shallow worktree add -q --detach ../side`);
  const commit = sh(`${base}/side`, `echo third > page; ${SAVE}; git rev-parse HEAD`);
  expect(await run({ worktree: `${base}/shallow`, commit }, "cat page; git rev-list --count HEAD")).toBe("third\n2");
});

test("runs at the same time get folders of their own, and only a few are kept", async () => {
  const request = { worktree: repository({ a: "" }), commit: "HEAD" };
  const nested = (depth) => inScratch(request, async ({ top }) => [top, ...(depth ? await nested(depth - 1) : [])]);
  const tops = [...new Set<string>(await nested(3))];
  expect(tops.map((top) => fs.existsSync(top))).toEqual([true, true, true, false]);
});

test("says why a checkout cannot be made, and what to do", async () => {
  const worktree = repository({ a: "" });
  await expect(run({ worktree, commit: "f".repeat(40) }, "")).rejects.toThrow(ScratchError);
  vi.stubEnv("XDG_CACHE_HOME", `${worktree}/a`);
  await expect(run({ worktree, commit: "HEAD" }, "")).rejects.toThrow("set XDG_CACHE_HOME");
});

test("a run writes through no link in what it borrows", async () => {
  const top = repository({ ".gitignore": "node_modules\n", "pkg/a": "old" });
  const other = testFolder({ "lib/a": "1", note: "1" });
  sh(other, `ln -s lib global; ln -s "${top}/pkg" own; ln -s "$PWD/lib" lib/self`);
  sh(top, `mkdir node_modules; for name in global own note absent; do ln -s "${other}/$name" node_modules; done`);
  sh(top, "ln -s ../.. node_modules/above; printf new > pkg/a");
  const before = [top, other].map(everything);
  const request = { worktree: top, commit: "HEAD" };
  const read = "cd node_modules; test ! -e above; cat global/self/a own/a note";
  const write = "for file in global/self/a global/b own/a note absent; do printf 2 > $file; done; sleep 2.1";
  expect(await run(request, `${read}; ${write}`)).toBe("1old1");
  expect([top, other].map(everything)).toEqual(before);
  expect(await run(request, read)).toBe("1old1");
  sh(other, "printf 3 > lib/a");
  expect(await run(request, read)).toBe("3old1");
}, 20_000);

test("objects that were not written for a week are removed", async () => {
  const worktree = repository({ a: "" });
  const store = new TreeStore(worktree);
  const write = async (text) => (await store.git(["hash-object", "-w", "--stdin"], text)).trim();
  const hashes = [await write("forgotten"), await write("in use")];
  sh(store.objects, "touch -t 202001010000 */*");
  await write("in use");
  await run({ worktree, commit: "HEAD" }, "true");
  expect([...(await store.blobs(hashes)).values()].map(String)).toEqual(["in use"]);
});
