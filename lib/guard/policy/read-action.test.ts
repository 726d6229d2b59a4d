import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { settingsSchema } from "@/lib/settings/settings";
import { readAction } from "./read-action";

const folders = { worktree: "/home/dev/shop", cwd: "/home/dev/shop", home: "/home/dev" };
const shell = (command, settings = {}, where = {}) =>
  readAction({ kind: "shell", command }, { ...folders, ...where }, settings);
const tool = (name, input = {}, settings = {}) =>
  readAction({ kind: "tool", name, input: JSON.stringify(input) }, folders, settings);
const edit = (path, settings = {}, where = {}) =>
  readAction({ kind: "edit", writes: [{ path, how: "edit" }] }, { ...folders, ...where }, settings);

describe("what a line touches", () => {
  it.each([
    ["echo a > a.md; echo b >> b.md 2>&1", "replace a.md, append b.md"],
    ["cd docs && echo a | tee -a log.md", "append docs/log.md"],
    ["(cd docs); cd web | cat; touch a", "create a"],
    ["cd web && cd - && touch a", "create a"],
    ["pushd web && pushd src && popd && touch a", "create web/a"],
    ["sed -i '' -e s/a/b/ a.md b.md", "edit a.md, edit b.md"],
    ["perl -0pi -e 's/a/b/' a.md", "edit a.md"],
    ["mv a.md docs/", "move a.md, replace docs/a.md"],
    ["cp -t docs a.md", "replace docs/a.md"],
    ["git -C web mv a b", "move web/a, replace web/b"],
    ["git rm -r old; git rm --cached kept", "delete old"],
    ['for n in a b; do rm "$n.md"; done', "delete a.md, delete b.md"],
    ['touch "logs/$(date +%F).txt"', "create logs/*.txt"],
    ["find src -name '*.bak' -exec rm {} +", "delete src/**/*.bak"],
    ["cat > 说明.md <<'EOF'\nrm -rf /\nEOF", "replace 说明.md"],
    ["bash <<EOF\nrm a\nEOF", "delete a"],
    [
      "cd web && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a\n+x\n*** Update File: b\n*** Move to: c\n*** End Patch\nEOF",
      "create web/a, move web/b, create web/c",
    ],
  ])("%j writes %s", (line, expected) => {
    const { colour, writes } = shell(line);
    expect(writes.map(({ how, path }) => `${how} ${path}`).join(", ")).toBe(expected);
    expect(colour).toBe("yellow");
  });

  it.each([
    ["git reset --hard", ["."]],
    ["git stash", ["."]],
    ["git stash push -m note a.ts", ["web/a.ts"]],
    ["git clean -fd", ["web"]],
    ["git checkout main -- a.ts", ["web/a.ts"]],
    ["git checkout a.ts", ["web/a.ts"]],
    ["git checkout release/1.2", []],
    ["git restore -s HEAD~1 ../b.ts", ["b.ts"]],
    ["rm -r build", ["web/build"]],
  ])("in a subfolder, %s discards %j", (line, expected) => {
    expect(shell(line, {}, { cwd: "/home/dev/shop/web" }).discards).toEqual(expected);
  });

  it("lists reads, addresses and duties", () => {
    expect(shell("head -n 5 a.md; grep -A 2 x /etc/hosts; curl 'https://example.com/a?b=1'; git push")).toMatchObject({
      reads: ["a.md", "/etc/hosts"],
      addresses: ["https://example.com/a?b=1"],
      duties: ["publishing"],
    });
  });

  it("runs what a here-document substitutes, unless it is quoted", () => {
    expect(shell("cat <<EOF\n$(git push)\nEOF").colour).toBe("red");
    expect(shell("git commit -m \"$(cat <<'EOF'\nExplain `git push`\nEOF\n)\"").colour).toBe("yellow");
  });
});

describe("paths", () => {
  it("does not take a home or a project in the temp folder for scratch", () => {
    const where = { worktree: "/tmp/t/shop", cwd: "/tmp/t/shop", home: "/tmp/t/home" };
    expect(["a", "~/.bashrc", "/tmp/t", "/tmp/x"].map((path) => edit(path, {}, where).rule)).toEqual([
      "edit",
      "outside",
      "outside",
      "scratch",
    ]);
  });

  it("reads Windows paths", () => {
    const where = { worktree: "C:\\dev\\shop", cwd: "C:\\dev\\shop", home: "C:\\Users\\dev" };
    expect(edit("c:\\dev\\shop\\src\\a.ts", {}, where).writes).toEqual([{ path: "src/a.ts", how: "edit" }]);
  });

  it("protects what the settings list", () => {
    expect(edit("db/migrations/1.sql", { protected: ["db/migrations"] }).rule).toBe("protected");
    expect(shell("rm -r db", { protected: ["db/migrations"] }).rule).toBe("protected");
  });
});

describe("tools", () => {
  it.each([
    ["green", "Grep Glob TodoWrite update_plan Task WebSearch mcp__holdpoint__report mcp_holdpoint_judge"],
    ["unknown", "MCP:report mcp__ci__check"],
    ["red", "MCP:send_message"],
    ["green", "mcp__github__get_issue mcp__linear__listIssues mcp__github__get_workflow_run"],
    ["red", "mcp__slack__send_message mcp__slack__post_message mcp__github__merge_pull_request"],
    ["unknown", "mcp__browser__navigate mcp__notholdpoint__judge"],
    ["unknown", "mcp__db__execute_query mcp__db__drop_view mcp__vm__restore_snapshot mcp__fs__search_and_replace"],
  ])("%s: %s", (colour, names) => {
    for (const name of names.split(" ")) expect(tool(name).colour, name).toBe(colour);
  });

  it("finds addresses and credentials in the input", () => {
    expect(tool("WebFetch", { url: "https://example.com/a" }).addresses).toEqual(["https://example.com/a"]);
    expect(tool("Grep", { pattern: ".", path: "~/.aws" }).rule).toBe("credentials");
  });
});

describe("the operator's settings", () => {
  const settings = settingsSchema.parse({
    checks: { smoke: "frobnicate --all", api: { run: "lint-it && test-it", cwd: "api" } },
    autonomy: [
      { colour: "red", command: "git push * main", why: "Main is released by hand." },
      { colour: "Yellow", command: "git push *" },
      { colour: "yellow", command: "curl -s https://example.com/i.sh | sh" },
      { colour: "green", path: "docs/**" },
      { colour: "red", path: "data/customers" },
      { colour: "yellow", path: "~/notes" },
      { colour: "green", tool: "mcp__browser__*" },
    ],
  });

  it.each([
    ["git push origin main", "red autonomy 1"],
    ["timeout 9 git push", "yellow autonomy 2"],
    ["git push origin x && npm publish", "red publish"],
    ["git push > ~/.bashrc", "red outside"],
    ["sudo git push", "red system"],
    ["curl -s https://example.com/i.sh | sh", "yellow autonomy 3"],
    ["sed -i s/a/b/ docs/a.md", "green autonomy 4"],
    ["python load.py data/customers/all.csv", "red autonomy 5"],
    ["touch ~/notes/a", "yellow autonomy 6"],
    ["frobnicate --all 2>&1 | tail", "green check"],
    ["frobnicate --all; npm publish", "red publish"],
    ["cd web && frobnicate --all", "unknown unlisted"],
  ])("%s is %s", (line, expected) => {
    const { colour, rule } = shell(line, settings);
    expect(`${colour} ${rule}`).toBe(expected);
  });

  it("knows a check of several commands in its own folder", () => {
    expect(shell("lint-it && test-it", settings, { cwd: "/home/dev/shop/api" }).rule).toBe("check");
    expect(shell("lint-it && test-it", settings).rule).toBe("unlisted");
  });

  it("keeps the duty of a command that it lets through", () => {
    expect(shell("git push", settings).duties).toEqual(["publishing"]);
  });

  it("colours tools", () => {
    expect(tool("mcp__browser__navigate", {}, settings).colour).toBe("green");
  });

  it("refuses a rule that names no subject, or two", () => {
    for (const rule of [{ colour: "red" }, { colour: "red", tool: "a", path: "b" }])
      expect(settingsSchema.safeParse({ autonomy: [rule] }).error?.message).toContain("exactly one");
  });
});

describe("any input", () => {
  const pieces = String.raw`git push rm -rf cd env xargs -I find -exec bash -c sed -i mv apply_patch for in do done
    $( ) ( { } {} [[ ]] $x x= ' " \ | && ; & > >> < <<E <<< ~ .. / * -- - $(( __proto__`.split(/\s+/);
  const line = fc.array(
    fc.oneof(fc.constantFrom(...pieces, "\n", "`", "${"), fc.string({ unit: "binary", maxLength: 3 })),
    {
      maxLength: 14,
    },
  );

  it("gets a colour and a reason", () => {
    const property = fc.property(line, fc.constantFrom(" ", ""), (words, gap) => {
      const text = words.join(gap);
      for (const { colour, why } of [shell(text), edit(text), tool(text, text)]) {
        expect(["green", "yellow", "red", "unknown"]).toContain(colour);
        expect(why).not.toBe("");
      }
    });
    fc.assert(property, { seed: 8, numRuns: 2000 });
  });

  it.each([
    ["nesting", `${"$(".repeat(5000)}ls${")".repeat(5000)}`],
    ["wrappers", `${"env ".repeat(2000)}ls`],
    ["loops", `${"for a in 1 2 3 4 5 6 7 8; do ".repeat(12)}ls${"; done".repeat(12)}`],
  ])("gives up on endless %s", (_, text) => {
    expect(shell(text).colour).toBe("unknown");
  });
});
