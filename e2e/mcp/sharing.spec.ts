import { expect, test } from "../support/fixtures";
import { connectAs } from "../support/mcp";

test("agents share a directory through the lease, ask and handoff tools", async ({ project }) => {
  const [dev, qa] = await Promise.all(["dev", "qa"].map((agent) => connectAs(project, agent)));
  const { tools } = await dev.client.listTools();
  expect(tools.find(({ name }) => name === "lease").inputSchema).toMatchObject({
    properties: { do: { enum: ["take", "drop", "list", "next"] } },
    required: ["do"],
  });

  expect(await dev("lease", { do: "take", name: "db/*.sql", message: "Refunds" })).toMatchObject({ holder: "dev" });
  expect(await qa("lease", { do: "take", name: "db/" })).toMatchObject({ error: { code: "leased" } });
  expect(await qa("lease", { do: "list" })).toMatchObject({ leases: [{ name: "db/*.sql", note: "Refunds" }] });
  expect(await dev("lease", { do: "next", name: "migrations", start: 7 })).toMatchObject({ number: 7 });
  expect(await qa("lease", { do: "next", name: "migrations" })).toMatchObject({ number: 8 });
  expect(await dev("lease", { do: "drop" })).toMatchObject({ dropped: [{ name: "db/*.sql" }] });
  for (const input of [{ do: "steal" }, { do: "take" }])
    expect(await qa("lease", input)).toMatchObject({ error: { code: "usage" } });

  const command = ["git push origin main"];
  const { request } = await dev("ask", { command, message: "Reviewed" });
  await project.json(["approve", request]);
  expect(await dev("ask", { command })).toMatchObject({ state: "approved", request });

  await dev("handoff", { do: "send", to: "QA", topic: "Refunds", message: "Ready for a look" });
  expect(await qa("handoff", { do: "read" })).toMatchObject({
    notice: expect.stringContaining("instruction"),
    threads: [{ handoffs: [{ body: expect.stringContaining("Ready for a look") }] }],
  });
  await qa("handoff", { do: "reply", handoff: "Refunds", message: "Looks right" });
  await dev("handoff", { do: "close", handoff: "Refunds" });
  expect(await qa("handoff", { do: "list" })).toMatchObject({ threads: [{ status: "CLOSED", handoffs: [{}, {}] }] });
});
