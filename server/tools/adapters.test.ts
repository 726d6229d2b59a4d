import { expect, test } from "vitest";
import { TOOLS } from "@/lib/tools/tools";
import { ADAPTERS, readCall } from "./adapters";

test.each([...TOOLS, "generic"])("%s has an adapter, which tells the agent why a call is denied", async (tool) => {
  const adapter = await ADAPTERS.get(tool)();
  expect(JSON.stringify(adapter.deny("the reason"))).toContain("the reason");
});

test("a stop that Cursor also sends to Claude Code's hook is answered only at its own", async () => {
  const payload = { cursor_version: "2", conversation_id: "a", hook_event_name: "stop" };
  expect(await readCall("claude", payload)).toMatchObject({ tool: "cursor", moment: null });
  expect(await readCall("cursor", payload)).toMatchObject({ tool: "cursor", moment: "stop" });
});
