import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { canonicalJson } from "@/lib/fcop4/canonical";
import { splitFrontMatter } from "@/server/fcop/front-matter";
import { envelopeText, withEvent } from "./header";

const SCALARS = path.resolve("../shared/data/fcop-4/generated/yaml-scalars.json");
const EVENT = { at: "2026-01-02T03:04:05+00:00", by: "no", from: "inbox", to: "active" };
const INVALID = expect.objectContaining({ fcop: "INVALID_ENVELOPE" });

describe("FCoP 4's bytes", () => {
  it("sorts keys by code point", () => {
    expect(canonicalJson({ "😀": 1, "～": [{ b: null, a: "é" }], 10: 1, 9: 1 })).toBe(
      '{"10":1,"9":1,"～":[{"a":"é","b":null}],"😀":1}',
    );
  });

  it("normalises text, and ends the body in one line break", () => {
    expect(envelopeText({ subject: "e\u0301", gone: undefined }, "  a\r\nb\r\n\r\n")).toBe(
      "---\nsubject: é\n---\n\n  a\nb\n",
    );
  });

  it.each(["a ---", "a ---\nb", `${"word ".repeat(14)}--- folded here`, " "])("refuses the subject %j", (subject) => {
    expect(() => envelopeText({ type: "TASK", subject }, "")).toThrow(INVALID);
  });

  it("quotes dashes in an envelope that is never rewritten", () => {
    const text = envelopeText({ type: "REVIEW", note: { reason: "a ---", more: "b ---\nc" } }, "");
    expect(text.match(/---\n/g)).toHaveLength(2);
  });

  it("adds an event, and keeps other keys, comments and the body", () => {
    const [before, after] = ["---\n# 注\ntransitions:\n- to: inbox\n", "mine: [010, yes]\n---\n\n---\nBody  \n"];
    expect(withEvent(before + after, EVENT)).toBe(
      `${before}- at: '2026-01-02T03:04:05+00:00'\n  by: 'no'\n  from: inbox\n  to: active\n${after}`,
    );
  });

  it("adds an event to a header that is a JSON object", () => {
    const moved = withEvent('---\n{"version": 4, "transitions": [{"from": null}]}\n---\n\nBody\n', EVENT);
    expect(parse(moved.split("---\n")[1], { version: "1.1" })).toEqual({
      version: 4,
      transitions: [{ from: null }, EVENT],
    });
  });

  it.each(["---\r\ntransitions: []\r\n---\r\n", "\ufeff---\ntransitions: []\n---\n", "---\na: b\n---\n"])(
    "does not move %j, which the reference cannot read",
    (task) => expect(withEvent(task, EVENT)).toBeNull(),
  );
});

describe.skipIf(!fs.existsSync(SCALARS))("the reference's test subjects in ../shared/data, where present", () => {
  it("are refused or read back as text, and survive a move", () => {
    for (const { subject, yaml, error } of JSON.parse(fs.readFileSync(SCALARS, "utf8"))) {
      const write = () => envelopeText({ type: "TASK", subject }, "");
      if (error) {
        expect(write).toThrow(INVALID);
        continue;
      }
      expect(parse(write().slice(4, -6), { version: "1.1" }).subject).toBe(subject.normalize());
      expect(splitFrontMatter(write()).fields.subject).toBe(subject.normalize());
      expect(withEvent(`---\n${yaml}transitions:\n- to: inbox\n---\n\n\n`, EVENT)).toContain(yaml);
    }
  });
});
