import fc from "fast-check";
import { expect, test } from "vitest";
import { toYaml, withKeys, withListItem } from "./edit-front-matter";
import { splitFrontMatter } from "./front-matter";

const RUNS = { seed: 1, numRuns: 300 };
const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom("007", "a: b # c", "x\n---\ny", "关闭", "$&", "à"),
);
const move = fc.record({ to: text, by: text });
const header = fc.record(
  { subject: text, status: text, transitions: fc.array(move), tags: fc.array(text) },
  { requiredKeys: ["subject"] },
);
const lineBreak = fc.constantFrom("\n", "\r\n");

const fileOf = (fields, end) => Buffer.from(`---\n# Mine\n${toYaml(fields)}---\nBody`.replaceAll("\n", end));
const read = (file) => splitFrontMatter(file.toString());

test("setting a key changes no other", () => {
  fc.assert(
    fc.property(header, lineBreak, text, (fields, end, status) => {
      const edited = withKeys(fileOf(fields, end), { status });
      expect(read(edited)).toEqual({ fields: { ...fields, status }, body: "Body", fault: null });
    }),
    RUNS,
  );
});

test("adding a move changes nothing else", () => {
  fc.assert(
    fc.property(header, lineBreak, move, (fields, end, added) => {
      const edited = withListItem(fileOf(fields, end), "transitions", added);
      const transitions = [...(fields.transitions ?? []), added];
      expect(read(edited)).toEqual({ fields: { ...fields, transitions }, body: "Body", fault: null });
    }),
    RUNS,
  );
});
