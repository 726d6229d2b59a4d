import { expect, test } from "vitest";
import { formatDuration } from "./duration";

test.each([
  ["timer", [-900, 59_600, 187_000], ["0 s", "1 min", "3 min 7 s"]],
  ["run", [400, 59_000, 700_000], ["0.4 s", "59.0 s", "12 min"]],
  ["trend", [999, 59_999, 3_599_999, 12_600_000, 172_800_000], ["<1 s", "59 s", "59 min", "3.5 h", "2.0 d"]],
  ["age", [-5, 59_999, 3_599_999, 172_799_999, 172_800_000], ["<1m", "<1m", "59m", "47h", "2d"]],
] as const)("the %s style", (style, spans, texts) => {
  expect(spans.map((ms) => formatDuration(ms, style))).toEqual(texts);
});
