import { describe, expect, test } from "vitest";
import { Ledger } from "@/lib/ledger/ledger";
import { listApprovals, isInForce } from "./approval";
import { describeAction } from "./describe";
import { pushesIn } from "./pushes";
import { standingRulesFor } from "./standing";
import { answerFor, approvalDetails } from "./words";

const AT = "2026-08-05T13:00:00.000Z";
const EXPIRES = "2026-08-05T14:00:00.000Z";
const GROUND = { worktree: "/p", cwd: "/p", home: "/h" };
const shell = (command) => ({ kind: "shell", command }) as const;
const described = (command, folder = "/p") => describeAction(shell(command), folder);

const asked = (request, agent = "dev") => ({
  type: "approval_requested",
  request,
  by: { agent },
  ...described("git push"),
  rule: "publish",
  why: "It publishes work.",
  message: null,
  fetches: [],
  standing: [],
});
const granted = { type: "approval_granted", request: "a", expires: EXPIRES, always: false };
const denied = { type: "approval_denied", request: "a", reason: "Not today" };
const heard = { type: "denial_heard", request: "a" };
const lastOf = (...facts) =>
  listApprovals(new Ledger(facts.map((fact) => ({ at: AT, by: { agent: "ADMIN" }, ...fact })))).at(-1)!;

describe("a request", () => {
  test.each([
    ["that waits", [], EXPIRES, true],
    ["approved", [granted], AT, true],
    ["approved, at its expiry", [granted], EXPIRES, false],
    ["used", [granted, { type: "approval_used", request: "a" }], AT, false],
    ["denied, however long ago", [denied], "2030-01-01", true],
    ["denied and heard", [denied, heard], AT, false],
  ])("%s", (_name, facts, now, inForce) => {
    expect(isInForce(lastOf(asked("a"), ...facts), Date.parse(now))).toBe(inForce);
  });

  test("that repeats a denied one says so to both sides, but not for another agent", () => {
    const again = lastOf(asked("a"), denied, heard, asked("b"));
    expect(answerFor(again)).toContain("denied it before: “Not today”");
    expect(approvalDetails(again)).toContainEqual(["Denied before", "Not today"]);
    expect(lastOf(asked("a"), denied, heard, asked("b", "qa")).denial).toBeNull();
  });

  test("follows its agent into a new conversation", () => {
    expect(lastOf(asked("a", "new"), { type: "alias", alias: "new", agent: "dev" }).agent).toBe("dev");
  });
});

describe("an action", () => {
  test("is matched on its exact text and folder, though two secrets look the same", () => {
    const [one, other] = [described("TOKEN=first-one npm publish"), described("TOKEN=second-one npm publish")];
    expect([one.line, other.line]).toEqual(["TOKEN=[masked] npm publish", "TOKEN=[masked] npm publish"]);
    expect(one.digest).not.toBe(other.digest);
    expect(described("git push\n").digest).toBe(described("git push").digest);
    expect(described("git push", "/q").digest).not.toBe(described("git push").digest);
  });

  test("hides nothing from ADMIN without saying so", () => {
    expect(described("git push \u202eniam\r").line).toBe("git push \\u{202e}niam");
    expect(described(`echo ${"x".repeat(20_000)}; git push`).line).toHaveLength(20_015);
    expect(described('TOKEN="$(cat key)" npm publish').hidesCode).toBe(true);
    expect(described('TOKEN="plain words" npm publish').hidesCode).toBe(false);
  });

  test("becomes a rule in which a star is only a star", () => {
    expect(standingRulesFor(shell("frobnicate *.txt"), GROUND, {})).toEqual([
      { colour: "yellow", command: "frobnicate \\*.txt" },
    ]);
  });

  test.each(["git push", "frobnicate --token abcdef"])("%s cannot become a rule", (command) => {
    expect(standingRulesFor(shell(command), GROUND, {})).toEqual([]);
  });
});

test.each([
  ["git status; echo push", []],
  ["git push", [{ through: [], remote: null }]],
  ["git push -u -o ci.skip fork main", [{ through: [], remote: "fork" }]],
  ["cd web && env A=1 git -C app push origin", [{ through: ["web", "app"], remote: "origin" }]],
])("the pushes in %s", (line, pushes) => {
  expect(pushesIn(line)).toEqual(pushes);
});
