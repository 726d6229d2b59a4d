import path from "node:path";
import { createInterface } from "node:readline";
import { GREEN, SOURCE, source } from "../proof/shop";
import { withSessions } from "../sessions/agent";
import { expect, test } from "../support/fixtures";
import { opencode } from "./opencode";
import { playing, PROGRAMS_FOLDER, stage } from "./program";

const WAITS = "while test -d . && ! test -f ended; do sleep 1; done";

async function presence(project) {
  const { seats, unbound } = await project.json(["seat", "list"]);
  return unbound[0] ?? seats.find((seat) => seat.presence)?.presence;
}

test("opencode's prompt is open until it is answered, and a false done is sent back", async ({ folder: project }) => {
  await withSessions(project, GREEN);
  await project.sh("holdpoint connect opencode --yes");
  const { model, cleared, env } = await stage(opencode, project);
  const { child, closed } = project.start(path.join(PROGRAMS_FOLDER, "opencode"), ["serve", "--port", "0"], {
    env: { ...cleared, ...env, OPENCODE_PERMISSION: JSON.stringify({ bash: "ask" }) },
  });
  let url;
  for await (const line of createInterface(child.stdout)) if ((url = /http:\S+/.exec(line)?.[0])) break;
  const post = (route, body) =>
    fetch(url + route, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
  const agent = playing(
    model,
    closed.then(([status]) => ({ status, stdout: "", stderr: "" })),
  );
  const { id } = await (await post("/session", { title: "Test" })).json();
  await post(`/session/${id}/prompt_async`, { parts: [{ type: "text", text: "Add tax to the cart" }] });
  await agent.hear();

  const ran = agent.shell(WAITS);
  await expect.poll(async () => (await presence(project)).asks).toContain("Asks to use bash");
  const [request] = await (await fetch(`${url}/permission`)).json();
  await post(`/permission/${request.id}/reply`, { reply: "once" });
  await expect.poll(() => presence(project)).toMatchObject({ state: "working", asks: null });
  project.write("ended");
  await ran;

  for (const [file, content] of Object.entries(source(SOURCE.total, SOURCE.broken, SOURCE.tax)))
    await agent.write(project.path(file), content);
  expect(await agent.say("Done. All tests pass.")).toMatch(/not done[^]*takes a tenth off/);

  child.kill("SIGKILL");
  await closed;
  expect(await presence(project)).toMatchObject({ state: "ended" });
});
