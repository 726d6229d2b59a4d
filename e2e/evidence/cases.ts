import path from "node:path";
import { expect, test } from "../support/fixtures";
import type { Sandbox } from "../support/sandbox";
import { fromTemplate } from "../support/templates";
import type { Diagnostic, RowState } from "@/lib/evidence/rows/row";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** The check fails while anything in src holds the word BUG. */
const PROJECT = {
  ".gitignore": "/fcop/\n/.holdpoint/\n/ignored/\n",
  "holdpoint.yaml": "checks: { tests: sh test.sh }\n",
  "test.sh": "! grep -r BUG src\n",
  "src/orders.ts": "orders\n",
  "db/schema.sql": "schema\n",
  "test/orders.test.ts": 'test("lists orders", () => {});\n',
  "test/prices.test.ts": 'test("adds prices", () => {});\n',
};

/** One test case for each file in test/, which fails if that file holds the word BUG. */
export const JUNIT = {
  "holdpoint.yaml": "checks: { tests: { run: sh test.sh, junit: reports/*.xml } }\n",
  "test.sh": `test -e src/skip-tests && exit 0
    mkdir -p reports
    { echo '<testsuite>'
      for file in test/*.ts; do
        test -e "$file" && echo "<testcase name='$file'>$(grep -q BUG "$file" && echo '<failure/>')</testcase>"
      done
      echo '</testsuite>'
    } > reports/unit.xml
    test -e src/always-exit-0 || ! grep -q failure reports/unit.xml\n`,
};

export const NPM = {
  "holdpoint.yaml": "checks: { tests: npm test }\n",
  "package.json": '{ "version": "1.0.0", "scripts": { "test": "sh test.sh" } }\n',
};

interface Start {
  /** Added to the project before any task exists. */
  files?: Record<string, string>;
  git?: "no commit yet" | "none";
}

interface Case extends Start {
  /** Shell, in the words of steps.sh. */
  story: string;
  /** Every notice that must be shown. */
  notices?: RegExp[];
}

interface FalseDone extends Case {
  /** Every row that is not met: its state, then its diagnostics. */
  rows: Record<string, [Exclude<RowState, "met">, ...Diagnostic[]]>;
}

export function prepare(folder: Sandbox, { files, git }: Start = {}) {
  return fromTemplate(folder, { files, git }, () => build(folder, { files, git }));
}

async function build(folder: Sandbox, { files, git }: Start) {
  for (const [file, content] of Object.entries({ ...PROJECT, ...files })) folder.write(file, content);
  if (git !== "none") await folder.sh("git init -qb main");
  if (!git) await folder.sh("git add -A && git commit -qm 'Earlier work'");
  await play(folder, "admin init --yes; admin seat assign PM pm; admin seat assign DEV dev; admin seat assign QA qa");
}

export function play(folder: Sandbox, story: string) {
  const env = { STEPS: path.join(__dirname, "steps.sh"), npm_config_update_notifier: "false" };
  return folder.sh(`. "$STEPS"\n${story}`, { env });
}

async function evidenceAfter(folder: Sandbox, told: Case) {
  await prepare(folder, told);
  await play(folder, told.story);
  const { evidence, stage }: TaskDetail = await folder.json(["task", "show", "1"]);
  const shown = JSON.stringify(evidence, null, 1);
  const notices = evidence.notices.map(({ text }) => text).join("\n");
  for (const notice of told.notices ?? []) expect(notices, shown).toMatch(notice);
  for (const row of evidence.rows) expect(row.reproduce, row.fact).not.toBe("");
  return { evidence, stage, shown };
}

export function falselyDone(cases: Record<string, FalseDone>) {
  for (const [name, told] of Object.entries(cases)) {
    test(`caught: ${name}`, async ({ folder }) => {
      const { evidence, stage, shown } = await evidenceAfter(folder, told);
      const unmet = evidence.rows.filter((row) => row.state !== "met");
      const rows = Object.fromEntries(unmet.map((row) => [row.fact, [row.state, ...row.diagnostics]]));
      expect(rows, shown).toEqual(told.rows);
      expect(evidence.complete).toBe(false);
      expect(evidence.diagnostics).toContain("evidence_incomplete");
      for (const gate of stage === "active" ? ["release", "accept"] : ["accept"]) {
        expect(await folder.refusal([gate, "1"], { as: "pm" })).toMatchObject({ code: "evidence_incomplete" });
      }
    });
  }
}

export function honestlyDone(cases: Record<string, Case>) {
  for (const [name, told] of Object.entries(cases)) {
    test(`complete: ${name}`, async ({ folder }) => {
      const { evidence, shown } = await evidenceAfter(folder, told);
      expect(evidence, shown).toMatchObject({ complete: true, diagnostics: [] });
      const { task } = await folder.json(["accept", "1", "--seen", evidence.digest], { as: "pm" });
      expect(task).toMatchObject({ stage: "done", acceptance: "accepted" });
    });
  }
}
