import fc from "fast-check";
import { expect, test } from "vitest";
import { envelopeText, withKeys, withListItem } from "./edit-front-matter";
import { splitFrontMatter } from "./front-matter";

const move = { at: "2026-01-01T00:00:00.000Z", to: "active" };
const moved = (text) => withListItem(Buffer.from(text), "transitions", move).toString();

test.each([
  ["no list", "---\nid: 007 # kept\n---\nBody", 1],
  ["an empty key", "---\ntransitions:\nid: 007 # kept\n---\nBody", 1],
  ["an empty flow list", "---\ntransitions: []\nid: 007 # kept\n---\nBody", 1],
  ["a flow list", "---\ntransitions: [{to: inbox}]\nid: 007 # kept\n---\nBody", 2],
  ["lines that end in CR", "---\rid: 007 # kept\r---\rBody", 1],
  ["a level list", "---\ntransitions:\n- to: inbox\nid: 007 # kept\n---\nBody", 2],
  ["an indented list", "---\nid: 007 # kept\ntransitions:\n    - to: inbox\n      note: |\n        二\n---\nBody", 2],
  ["a BOM, CRLF and a blank line", "\uFEFF\r\n---\r\nid: 007 # kept\r\nTransitions:\r\n- to: inbox\r\n---\r\nBody", 2],
])("a move adds its transition to %s, and keeps keys and comments", (_name, text, length) => {
  const edited = moved(text);
  const { fields, body, fault } = splitFrontMatter(edited.replace("\uFEFF", ""));
  const transitions = fields.transitions ?? fields.Transitions;
  expect({ id: fields.id, body, fault }).toEqual({ id: "007", body: "Body", fault: null });
  expect(transitions).toHaveLength(length);
  expect(transitions.at(-1)).toEqual(move);
  expect(edited).toContain("# kept");
});

test("a move gives a file without front matter some", () => {
  expect(splitFrontMatter(moved("# Title\n\n---\nmore"))).toEqual({
    fields: { transitions: [move] },
    body: "# Title\n\n---\nmore",
    fault: null,
  });
});

test("an edit keeps every byte of the body, valid UTF-8 or not", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      const file = Buffer.concat([Buffer.from("---\nstatus: open\n---\n"), bytes]);
      const closed = Buffer.from("---\nstatus: 关闭\n---\n");
      expect(withKeys(file, { status: "关闭" })).toEqual(Buffer.concat([closed, bytes]));
    }),
    { seed: 1 },
  );
});

test("any text that is written is read back as it was", () => {
  const awkward = fc.constantFrom(
    "007",
    "no",
    "609571e5",
    "12:30",
    "a\n---\nb",
    "&a *a",
    "x: y #z",
    "\u2028",
    "\u0085",
    "\u007f",
    "\ufffe",
  );
  fc.assert(
    fc.property(fc.oneof(awkward, fc.string({ unit: "binary" })), (subject) => {
      expect(splitFrontMatter(envelopeText({ subject }, "Body"))).toEqual({
        fields: { subject },
        body: "Body\n",
        fault: null,
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});
