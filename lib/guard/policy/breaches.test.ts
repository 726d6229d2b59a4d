import { expect, test } from "vitest";
import type { Assignment } from "@/lib/activity/action";
import { settingsSchema } from "@/lib/settings/settings";
import { findBreaches } from "./breaches";
import { readAction } from "./read-action";

const folders = { worktree: "/p", cwd: "/p", home: "/home/a" };
const dev: Assignment = { agent: "dev", seat: "DEV", task: { id: "TASK-1", untouched: ["src/db/**", "**/*.snap"] } };

function kindsOf(command: string, given = {}, assignment = dev) {
  const settings = settingsSchema.parse({ protected: ["vendor"], shared_documents: ["NOTES.md"], ...given });
  const action = { kind: "shell", command } as const;
  const reading = readAction(action, folders, settings);
  return findBreaches({ action, reading, assignment, leases: [], settings, stale: [], quarantined: true }).map(
    ({ kind }) => kind,
  );
}

test.each([
  ["echo x > src/a.ts", []],
  ["cat holdpoint.yaml src/db/a.sql", []],
  ["rm -rf dist", []],
  ["echo x > src/db/a.sql", ["protected"]],
  ["rm -rf src", ["protected"]],
  ["echo x > test/a.snap", ["protected"]],
  ["touch vendor/a.js", ["protected"]],
  ["echo x >> Holdpoint.yaml", ["protected"]],
  ["rm -rf .holdpoint", ["protected"]],
  ["echo x > fcop/reviews/REVIEW-1.md", ["protected"]],
  ["cd src && echo x >> ../CLAUDE.md", ["protected"]],
  ["mv fcop/_lifecycle/active/TASK-1.md fcop/_lifecycle/done/", ["task_file"]],
  ["sed -i s/a/b/ NOTES.md", ["shell_rewrite"]],
  ["echo x | tee NOTES.md", ["shell_rewrite"]],
  ["echo x > NOTES.md", ["shell_rewrite"]],
  ["echo x >> NOTES.md", []],
])("%s breaches %j", (command, kinds) => {
  expect(kindsOf(command)).toEqual(kinds);
});

test("the rules' source may be changed, and only its own mirrors may not", () => {
  const rules = { source: "AGENTS.md", mirrors: ["AGENTS.md", "CLAUDE.md"] };
  const kinds = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"].map((file) => kindsOf(`echo x >> ${file}`, { rules }));
  expect(kinds).toEqual([[], ["protected"], []]);
});

test.each([
  ["echo x > a.ts", ["unbound"]],
  ["echo x > _inbox/../a.ts", ["unbound"]],
  ["git reset --hard", ["unbound"]],
  ["mkdir -p _inbox && echo x > _inbox/idea.md", []],
  ["cat a.ts > /dev/null", []],
])("without a seat, %s breaches %j", (command, kinds) => {
  expect(kindsOf(command, {}, { agent: "guest", seat: null, task: null })).toEqual(kinds);
});
