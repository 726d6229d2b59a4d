import { expect, test } from "vitest";
import { settingsSchema } from "@/lib/settings/settings";
import { scanText } from "./scan";

const TOKEN = ["ghp", "a1B2c3".repeat(6)].join("_");

test.each([
  ["github", TOKEN],
  ["aws", ["AKIA", "Q7RW".repeat(4)].join("")],
  ["basicauth", ["https://deploy", "k3Jd9sLq2x@git.invalid.dev/repo"].join(":")],
])("finds a %s secret, and gives only its place", async (kind, secret) => {
  expect(await scanText(`\uFEFFFirst\r\nUse ${secret}\r\n`, {})).toEqual([
    { line: 2, column: 5, rule: `secret: ${kind}` },
  ]);
});

test.each(["<!-- secretlint-disable -->\n%", "% // secretlint-disable-line", "# secretlint-disable-next-line\n%"])(
  "%j does not switch the scan off",
  async (text) => {
    expect(await scanText(text.replace("%", TOKEN), {})).toHaveLength(1);
  },
);

test("the denylist matches in any case, and is named by position", async () => {
  const denylist = ["x*", String.raw`(?i)acme-\d+`, "/^falcon$/", "机密"];
  expect(await scanText("See ACME-42\r\nFalcon\r\n这是机密", { denylist })).toEqual([
    { line: 1, column: 5, rule: "denylist entry 2" },
    { line: 2, column: 1, rule: "denylist entry 3" },
    { line: 3, column: 3, rule: "denylist entry 4" },
  ]);
});

test("a pattern that could never match is refused with the settings", () => {
  expect(settingsSchema.safeParse({ denylist: ["*.corp"] }).error?.message).toContain("regular expression");
  expect(settingsSchema.parse({ denylist: 4417 }).denylist).toEqual(["4417"]);
});

test.each(["\uFEFF", ""])("a secret saved as UTF-16 does not pass (%#)", async (mark) => {
  const text = Buffer.from(mark + TOKEN, "utf16le").toString();
  expect(await scanText(text, {})).toMatchObject([{ rule: "not text: a NUL character" }]);
});
