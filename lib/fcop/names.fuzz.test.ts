import fc from "fast-check";
import { expect, test } from "vitest";
import { time } from "@/lib/base/fields";
import { ENVELOPE_TYPES } from "./envelope";
import { nextId, parseName } from "./names";
import { parseEnvelope } from "./parse-envelope";

const RUNS = { seed: 1, numRuns: 300 };
const role = fc.stringMatching(/^[A-Z][A-Z0-9_]{0,5}(-[A-Z0-9]{1,3})?$/);

test("a name gives back the parts that it was made of", () => {
  const slot = fc.option(fc.stringMatching(/^[A-Z0-9]{1,4}$/));
  fc.assert(
    fc.property(
      role,
      role,
      slot,
      fc.nat(9999),
      fc.constantFrom("", "-retry", "-重试"),
      (sender, recipient, slot, n, tail) => {
        const id = `TASK-20260805-${String(n).padStart(3, "0")}`;
        const name = `${id}-${sender}-to-${recipient}${slot ? `.${slot}` : ""}${tail}`;
        expect(parseName(`${name}.md`)).toEqual({ type: "TASK", name, id, sender, recipient, slot });
      },
    ),
    RUNS,
  );
});

test("the next id is none that a file has", () => {
  const names = fc.array(fc.stringMatching(/^(TASK|task)-2026080[45]-[0-9]{1,4}(-PM-to-DEV|x)?$/));
  fc.assert(
    fc.property(names, (taken) => {
      expect(taken.map((name) => parseName(`${name}.md`).id)).not.toContain(nextId("TASK", "20260805", taken));
    }),
    RUNS,
  );
});

test("a time is read as that moment, and other text as a moment or as none", () => {
  const moment = fc.date({ min: new Date("1970-01-01"), max: new Date("9999-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(moment, fc.stringMatching(/^[0-9]{4}[-/年0-9 T:Z+.]{0,22}$/), (date, other) => {
      expect(time({ at: date.toISOString() }, "at")).toBe(date.toISOString());
      const read = time({ at: other }, "at");
      expect(read).toBe(read && new Date(read).toISOString());
    }),
    RUNS,
  );
});

test("whatever its fields hold, an envelope keeps its name and has a title and a sender", () => {
  const key = fc.constantFrom(
    ..."subject Sender recipient to from at priority transitions evidence holdpoint status commits tests".split(" "),
    ..."references subject_ref parent depends_on human_approval created_at workspace_id version constructor".split(" "),
  );
  const scalar = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom(null, "4", "~", "TASK-1", "__proto__"));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie("value")), fc.dictionary(key, tie("value"))),
  }));
  const version = fc.constantFrom({}, { protocol: "fcop", version: "4" });
  fc.assert(
    fc.property(
      fc.constantFrom(...ENVELOPE_TYPES),
      fc.dictionary(key, value),
      version,
      fc.string(),
      (type, own, more, body) => {
        const name = parseName(`${type}-20260805-001-PM-to-DEV.md`);
        const place = { stage: "inbox", archived: false };
        const fields = { ...own, ...more };
        const envelope = parseEnvelope({ path: "x", name, place, modifiedAt: "", fields, body, fault: null });
        expect(envelope).toMatchObject({ type, id: name.id, title: expect.any(String), sender: expect.any(String) });
      },
    ),
    RUNS,
  );
});
