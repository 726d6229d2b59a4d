import { expect, test } from "vitest";
import { onlyReads } from "./reads";

test.each([
  "grep -r x src | head",
  "cd web && git -C .. status --short 2>/dev/null",
  "sed -n 1,5p a",
  "echo 'rm -rf x'",
])("%s only reads", (line) => expect(onlyReads(line)).toBe(true));

test.each([
  "npm test | tail",
  "cat a > b",
  "{ echo a; cat b; } > c",
  "for f in a b; do cat $f; done >> c",
  "sed -i s/a/b/ f",
  "echo $(make)",
  "find . -delete",
  "git commit -m status",
  "",
])("%s may do more", (line) => expect(onlyReads(line)).toBe(false));
