import path from "node:path";
import { createInterface } from "node:readline";
import { GREEN, SOURCE, source } from "../proof/shop";
import { withSessions } from "../sessions/agent";
import { expect, test } from "../support/fixtures";
import { claude } from "./claude";
import { copilot } from "./copilot";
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

  await test.step("the terminal that it opens for the person is ADMIN's", async () => {
    project.write("../home/.bash_profile", `PATH='${project.env.PATH}' holdpoint whoami --json > ../who.json`);
    project.write("../who.json", "");
    await post("/pty", { command: "/bin/bash" });
    await expect.poll(() => project.read("../who.json")).toContain("seat");
    expect(JSON.parse(project.read("../who.json"))).toMatchObject({ seat: "ADMIN" });
  });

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

/** How each starts in a terminal, for a person who has used it in this folder before. */
const IN_A_TERMINAL = [
  { program: copilot, args: "-i Wait", file: ".copilot/config.json", settings: (root) => ({ trustedFolders: [root] }) },
  {
    program: claude,
    args: `--settings '{"enableAllProjectMcpServers":true}' --permission-mode default Wait`,
    file: ".claude.json",
    settings: (root) => ({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ["dummy"] },
      projects: { [root]: { hasTrustDialogAccepted: true } },
    }),
  },
];

for (const { program, args, file, settings } of IN_A_TERMINAL) {
  test(`${program.tool}'s prompt is open until its command runs`, async ({ project }) => {
    test.skip(process.platform !== "linux", "It takes Linux's `script` to give the program a terminal");
    await project.sh(`holdpoint connect ${program.tool} --yes`);
    const { model, cleared, env } = await stage(program, project);
    project.write(`../home/${file}`, JSON.stringify(settings(project.root)));
    const line = `stty cols 120 rows 40; exec '${path.join(PROGRAMS_FOLDER, program.tool)}' ${args}`;
    const { child, closed } = project.start("script", ["-qfc", line, "/dev/null"], {
      env: { ...cleared, ...env, TERM: "xterm" },
    });
    let screen = "";
    child.stdout.on("data", (text) => (screen += text));
    const agent = playing(
      model,
      closed.then(([status]) => ({ status, stdout: screen, stderr: "" })),
    );
    await agent.hear();

    project.write("wait.sh", WAITS);
    const ran = agent.shell("sh wait.sh");
    await expect.poll(async () => (await presence(project)).asks).toBeTruthy();
    await expect.poll(() => screen).toContain("Yes");
    // A dialog ignores keys for a moment after it opens.
    await expect
      .poll(() => (child.stdin.write("\r"), presence(project)))
      .toMatchObject({ state: "working", asks: null });
    project.write("ended");
    await ran;

    await model.reply({ kind: "say", text: "It has ended." });
    await expect.poll(() => presence(project)).toMatchObject({ state: "waiting", asks: null });
    const quitting = setInterval(() => child.stdin.write("\x03"), 300);
    child.stdin.on("error", () => undefined);
    await closed.finally(() => clearInterval(quitting));
  });
}
