import { expect, test } from "vitest";
import { isProblem } from "./filter";

test.each([
  [{ kind: "shell", exit: { kind: "unknown" } }, true],
  [{ kind: "shell", exit: { kind: "code", code: 0 } }, false],
  [{ kind: "turn_end", status: "error" }, true],
  [{ kind: "team", outcome: "crashed" }, true],
  [{ kind: "team", outcome: "timed_out" }, true],
  [{ kind: "team", outcome: "limit" }, true],
  [{ kind: "team", outcome: "progress" }, false],
])("%j is a problem: %s", (event, expected) => expect(isProblem(event)).toBe(expected));
