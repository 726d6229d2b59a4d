import { expect, test } from "vitest";
import { withAutonomyRules } from "./edit-settings-text";
import { parseSettings } from "./settings-file";

const RULE = { colour: "yellow", command: "seed --name '订单: #1'\nseed --again" };

test.each([
  "",
  "# Ours\nguard: enforce",
  "\uFEFFguard: enforce # Ours\r\n",
  "autonomy:\n  # Ours\nguard: enforce\n",
  "autonomy: [] # Ours\n",
  "autonomy: [{ colour: red, tool: send }] # Ours\n",
  '{ "guard": "enforce" }\n',
  "autonomy:\n- { colour: red, tool: send } # Ours",
  "autonomy:\r\n    - colour: red # Ours\r\n      tool: send\r\n\r\n# Ours too\r\nguard: enforce\r\n",
  "autonomy:\n  - colour: red\n    tool: send\n  # Ours\nguard: enforce\n",
])("a rule goes last, and the comments stay, in %j", (text) => {
  const edited = withAutonomyRules(text, [RULE]);
  expect(parseSettings(edited).autonomy).toEqual([
    ...(text.includes("send") ? [{ colour: "red", tool: "send" }] : []),
    RULE,
  ]);
  expect(edited.match(/# Ours.*/g)).toEqual(text.match(/# Ours.*/g));
  expect(parseSettings(edited).guard).toBe(text.includes("enforce") ? "enforce" : undefined);
  expect(/[^\r]\n/.test(edited)).toBe(!text.includes("\r\n"));
});

test("no other byte changes", () => {
  const [head, tail] = ["setup:    make\nautonomy:\n  - {colour: red,   tool: send}\n", "\n\nguard:  'enforce'\n"];
  expect(withAutonomyRules(head + tail, [{ colour: "yellow", command: "seed" }])).toBe(
    `${head}  - colour: yellow\n    command: seed\n${tail}`,
  );
});
