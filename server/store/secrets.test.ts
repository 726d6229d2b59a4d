import { expect, test } from "vitest";
import { testFolder } from "@/server/system/test-folder";
import { masked } from "./secrets";

const SHORT = ["Zq7", "hunter", "x9"].join("");
const LONG = `${SHORT}${"aB3d".repeat(8)}`;

test.each([
  "password: §",
  "aws_secret_access_key = ¶",
  "DB_PASS=§",
  "MYSQL_PWD=§ mysql",
  "STRIPE_KEY=§",
  "SECRET_KEY_BASE=¶",
  "mysql -u root -p§ shop",
  "curl -s -u me:§ https://example.com",
  "curl -H 'X-Api-Key: §'",
  "Cookie: theme=dark; session=§",
  "redis://:§@localhost",
  "https://§@example.com/r.git",
  "sshpass -p § ssh -p 22 host",
  "docker login -u me -p § example.com",
  "sk_test_¶",
  "whsec_¶",
  "https://hooks.slack.com/services/T01/B01/¶",
  "SG.¶.¶",
  "AccountName=a;AccountKey=¶==;",
  "pypi-¶",
  "machine example.com\n  login me\n  password §",
  ["-----BEGIN PGP PRIVATE", "KEY BLOCK-----\n\n¶"].join(" "),
  String.raw`{\"password\": \"§\"}`,
  "postgres://me:p@§@db/shop",
  "redis-cli -h db -a §",
  "https://example.com/?key=1&access_token=§",
  'keys="password=§"',
])("masks %j, once and for all", async (form) => {
  const clean = await masked(form.replaceAll("§", SHORT).replaceAll("¶", LONG));
  expect(clean).not.toContain(SHORT);
  expect(await masked(clean)).toBe(clean);
});

test("masks a token that only secretlint knows", async () => {
  const token = `ops_${btoa(JSON.stringify({ secretKey: LONG.repeat(3), email: "abcd" }))}`;
  expect(await masked(`use ${token} now`)).toBe("use [masked] now");
});

test.each([
  "commit 4be1c07a9f0ceb38124cf6941f4ed88efa60f920",
  "const token = readToken(file);",
  "password: string;",
  "{ password: input.password }",
  "TOKEN=$GITHUB_TOKEN npm publish",
  "mkdir -p out && docker run -p 80:80 app",
  "# pass: 1234",
  "git@example.com:me/r.git",
])("leaves %j", async (text) => expect(await masked(text)).toBe(text));

test("masks the secret values of .env files in any text of a value, and no name or ordinary value", async () => {
  const folder = testFolder({
    ".env.local": `\uFEFFexport DB_PASS="${SHORT}"\r\nMODE=production\r\nPG_PASSWORD=postgres\r\n`,
    ".env.example": "API_TOKEN=your-token",
  });
  expect(await masked({ path: SHORT, lines: [`got ${SHORT}`, "production postgres your-token"] }, folder)).toEqual({
    path: SHORT,
    lines: ["got [masked]", "production postgres your-token"],
  });
});
