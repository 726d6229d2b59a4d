import { describe, expect, test } from "vitest";
import { type Candidate, find } from "./hits";
import { completions } from "./paths";
import { findExcerpt, holdsAll, highlightPieces, splitQuery } from "./terms";

function candidate(id: string, title: string, rest: Partial<Candidate> = {}): Candidate {
  const at = "2026-08-05T10:00:00.000Z";
  return { kind: "task", id, title, body: "", state: null, exit: null, by: "PM", at, path: null, task: null, ...rest };
}

describe("matching", () => {
  test.each([
    ["RETRY hook", "Webhook retry", true],
    ["重试", "为回调增加重试机制", true],
    ["ＡＰＩ　网关", "api网关", true],
    ["resume", "Résumé", true],
    ['"retry now"', "retry\r\n  now", true],
    ['"retry now"', "now retry", false],
    ["a.c", "abc", false],
    ["retry never", "retry", false],
  ])("%s in %j: %s", (query, text, found) => expect(holdsAll(text, splitQuery(query))).toBe(found));

  test("marks stay on their characters where folding changes the length", () => {
    expect(highlightPieces("😀ﬁx İD ＡＰＩ", splitQuery("fix api"))).toEqual([
      { text: "😀", matches: false },
      { text: "ﬁx", matches: true },
      { text: " İD ", matches: false },
      { text: "ＡＰＩ", matches: true },
    ]);
  });

  test("an excerpt holds a match from deep in a long text", () => {
    expect(findExcerpt(`Intro\n\n${"前".repeat(500)}重试${"后".repeat(500)}`, ["重试"])).toMatch(
      /^…前{30}重试后{128}…$/,
    );
  });
});

describe("ranking", () => {
  const all = [
    candidate("TASK-20260819-001", "Logs", { body: "See line 19 and retry" }),
    candidate("TASK-20260819-002", "Retry 19 times"),
    candidate("TASK-20260819-019", "Observer"),
    candidate("abc1234def19", "Retry", { kind: "commit" }),
  ];
  const titles = (query: string) => find(all, splitQuery(query), 5).hits.map(({ title }) => title);

  test("an id comes before a title, and a title before a body", () => {
    expect(titles("19")).toEqual(["Observer", "Retry 19 times", "Logs"]);
    expect(titles("task-20260819-002")).toEqual(["Retry 19 times"]);
    expect(titles("20260819-00")).toEqual(["Logs", "Retry 19 times"]);
    expect(titles("ABC1234")).toEqual(["Retry"]);
  });

  test("the limit is for each kind, and totals stay true", () => {
    const { hits, totals } = find(all, ["retry"], 1);
    expect(hits.map(({ kind }) => kind)).toEqual(["task", "commit"]);
    expect(totals).toMatchObject({ task: 2, commit: 1, issue: 0 });
  });
});

test("paths complete to files and to folders as globs", () => {
  const files = ["docs/src.md", "src/db/pool.ts", "src/retry.ts"];
  expect(completions(files, "SRC", 9)).toEqual([
    "src/**",
    "src/db/**",
    "src/retry.ts",
    "src/db/pool.ts",
    "docs/src.md",
  ]);
  expect(completions(files, "./src/db/*", 1)).toEqual(["src/db/**"]);
});
