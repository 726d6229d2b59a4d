import { expect, test } from "vitest";
import { MCP_TOOLS } from "@/lib/tools/mcp-tools";
import { SERVED_TOOLS } from "./tools";

test("the hook's list of tools is the server's", () => {
  expect(new Set(SERVED_TOOLS.keys())).toEqual(new Set(MCP_TOOLS));
});
