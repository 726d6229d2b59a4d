import { expect, test } from "vitest";
import { headAndTail } from "./redact";
import { maskSecrets } from "./secrets";

const filler = "a1B2".repeat(9);

test.each([
  [`export OPENAI=sk-${filler}`, "export OPENAI=[masked]"],
  [`git push https://me:${filler}@example.com/r`, "git push https://me:[masked]@example.com/r"],
  [`curl -H "Authorization: Bearer ${filler}"`, `curl -H "Authorization: Bearer [masked]"`],
  [`DB_PASSWORD="two words" make`, "DB_PASSWORD=[masked] make"],
  [`{"api_key": "${filler}"}`, `{"api_key": [masked]}`],
  [`-----BEGIN PRIVATE KEY-----\n${filler}\n-----END PRIVATE KEY-----\nnext`, "[masked]\nnext"],
])("masks %s", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each([
  "git show 4be1c07a9f0ceb38124cf6941f4ed88efa60f920",
  "Unexpected token: }",
  "task-runner-with-a-very-long-name",
])("leaves %s", (text) => expect(maskSecrets(text)).toBe(text));

test("long output keeps its head and its tail", () => {
  expect(headAndTail(`first${"x".repeat(50_000)}last`)).toMatch(/^firstx+\n\[… 42009 characters left out …\]\nx+last$/);
});
