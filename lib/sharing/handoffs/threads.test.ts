import { expect, test } from "vitest";
import { Ledger } from "@/lib/ledger/ledger";
import { type Handoff, handoffId } from "./handoff";
import { parseHeading } from "./heading";
import { freeName } from "./template";
import { findHandoff, seatsYetToRead, buildThreads } from "./threads";

const NOON = new Date(2026, 7, 5, 12);

function handoff(name: string, at: string, answers?: string) {
  const link = answers ? handoffId(answers) : null;
  const findings: unknown[] = [];
  return { id: handoffId(name), name, topic: "T", from: "PM", to: "DEV", at, answers: link, findings } as Handoff;
}

test.each([
  ["../../etc/passwd", "etc-passwd"],
  ["退款/流程：第２步", "退款-流程-第2步"],
  ["..", "handoff"],
  ["C:\\Temp\\a.md", "c-temp-a-md"],
  ["𠀀".repeat(300), "𠀀".repeat(40)],
])("the topic %j names a file inside the folder", (topic, slug) => {
  const name = freeName({ from: "PM", to: "DEV.2", topic, message: "" }, NOON, () => false);
  expect(name).toBe(`2026-08-05-pm-to-dev-2-${slug}.md`);
});

test("a file with no front matter is read from its name", () => {
  const body = "**In reply to:** `2026-08-04-lead-qa-to-pm-cache.md`";
  const file = { name: "2026-08-05-pm-to-lead-qa-cold-cache.md", fields: {}, body, modified: NOON };
  expect(parseHeading(file, ["PM", "LEAD", "LEAD-QA"])).toEqual({
    from: "PM",
    to: "LEAD-QA",
    topic: "cold cache",
    at: NOON.toISOString(),
    answers: handoffId("2026-08-04-lead-qa-to-pm-cache.md"),
  });
  expect(parseHeading({ ...file, name: "README.md" }, [])).toBeNull();
});

test("replies join their thread, and neither a missing file nor a ring loses one", () => {
  const items = [
    handoff("c", "9", "b"),
    handoff("a", "1"),
    handoff("b", "2", "a"),
    handoff("orphan", "3", "gone"),
    handoff("x", "4", "y"),
    handoff("y", "5", "x"),
  ];
  const threads = buildThreads(items, "", new Ledger());
  expect(threads.map(({ handoffs }) => handoffs.map(({ name }) => name).join())).toEqual(["a,b,c", "y", "x", "orphan"]);
  expect(findHandoff(threads, "collab/handoffs/B.md").thread.name).toBe("a");
  expect(() => findHandoff(threads, "t")).toThrow("4 threads have that topic");
});

test("each slot of a role reads for itself", () => {
  const ledger = new Ledger();
  ledger.holders.set("DEV", "one").set("DEV.2", "two");
  const by = { agent: "one", seat: "DEV", channel: "cli" } as const;
  ledger.apply({ v: 1, id: "1", at: "2", by, type: "handoff_read", handoffs: [handoffId("a")] });
  expect(buildThreads([handoff("a", "1")], "", ledger).map(seatsYetToRead)).toEqual([["DEV.2"]]);
});
