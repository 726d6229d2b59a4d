import { expect, test } from "vitest";
import { ruleOfTool } from "@/lib/guard/policy/tools";
import { TOOLS } from "./tools";

test("the guard knows each tool by the name that Cursor gives it", () => {
  expect([...TOOLS.keys()].filter((name) => ruleOfTool(`MCP:${String(name)}`) !== "holdpoint")).toEqual([]);
});
