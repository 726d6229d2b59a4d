import { expect, test } from "vitest";
import { MCP_TOOLS } from "@/lib/tools/mcp-tools";
import { TOOLS } from "./tools";

test("the hook's list of tools is the server's", () => {
  expect(new Set(TOOLS.keys())).toEqual(new Set(MCP_TOOLS));
});
