import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";
import { HAS_REDIS, PASSWORD, redisIn } from "@/e2e/support/redis";
import { PROGRAM, Sandbox } from "@/e2e/support/sandbox";
import { configure } from "./checks";
import { expect, test } from "./dashboard";
import { begin, dispatch } from "./tasks";

test.skip(!HAS_REDIS, "redis-server is not installed");
test.use({ actionTimeout: 15_000 });

/** Longer than it takes to miss a silent machine. */
const NOTICED = { timeout: 25_000 };

/** A home and a folder of its own. */
function machineBeside(project: Sandbox, name: string) {
  fs.mkdirSync(`${project.base}/${name}`);
  const machine = new Sandbox(`${project.base}/${name}`);
  project.defer(() => machine.dispose());
  return machine;
}

/** Starts a server, and connects to it as a page does. */
async function join(machine: Sandbox, name: string, redis: string, ...flags: string[]) {
  const args = ["--port", "0", "--redis", redis, ...flags];
  const server = await machine.serve(args, { env: { HOLDPOINT_MACHINE: name } });
  const socket = io(server.url, {
    transports: ["websocket"],
    forceNew: true,
  });
  machine.defer(async () => void socket.close());
  let listings = [];
  socket.on("directory", ({ workspaces }) => (listings = workspaces));
  const idOf = (owner) => listings.find((each) => each.machine === owner).workspace;
  const online = () =>
    listings.flatMap((each) => (each.online ? each.machine : [])).toSorted((a, b) => a.localeCompare(b));
  return {
    ...server,
    socket,
    idOf,
    sees: (...names) => expect.poll(online, NOTICED).toEqual(names),
    call: (owner, command, input) => socket.emitWithAck("call", { workspace: idOf(owner), command, input, id: "1" }),
  };
}

test("three servers share their workspaces, through a Redis restart and a killed machine", async ({
  project,
  dashboard,
  page,
}) => {
  test.slow();
  const [laptopFiles, hubFiles] = [machineBeside(project, "laptop"), machineBeside(project, "hub")];
  const [redis] = await Promise.all([redisIn(hubFiles), laptopFiles.setUp()]);
  const { id } = await begin(project, "Cache the project graph", "--file", "src/cache.ts");
  await project.json(["report", id, "-m", "Cached"], { as: "dev" });

  const [desk, laptop, hub] = await Promise.all([
    join(project, "desk", redis.url),
    join(laptopFiles, "laptop", redis.url),
    join(hubFiles, "hub", redis.url),
  ]);
  await test.step("servers that start before Redis serve, and join once it is up", () => desk.sees("desk"));
  const first = await redis.start();
  await Promise.all([desk, laptop, hub].map((server) => server.sees("desk", "laptop")));

  await test.step("a task is blocked from another machine's page", async () => {
    await page.goto(`${laptop.url}&workspace=${laptop.idOf("desk")}`);
    await dashboard.card(id, "active").click();
    await dashboard.button("Block…").click();
    await dashboard.submit("There is no commit.");
    await expect(dashboard.card(id, "active")).toContainText("Blocked");
    expect(project.list("fcop/reviews").filter((name) => name.startsWith("REVIEW"))).toHaveLength(1);
  });

  await test.step("without Redis, local work goes on and nothing is queued", async () => {
    await first.stop();
    await expect(dashboard.connection).toHaveText("Offline");
    await hub.sees();
    const refused = await hub.call("desk", "task new", { to: "DEV", title: "Never made" });
    expect(refused.error.message).toContain("nothing was sent");
    expect(await desk.call("desk", "task new", { to: "DEV", title: "Made meanwhile" })).toMatchObject({ ok: true });
  });

  await test.step("views catch up from a Redis that lost everything", async () => {
    await redis.start();
    await expect(dashboard.connection).toHaveText("Live", NOTICED);
    await expect(dashboard.cards("inbox")).toHaveText([/Made meanwhile/]);
    await dispatch(project, "Made afterwards");
    await expect(dashboard.cards("inbox")).toHaveText([/Made afterwards/, /Made meanwhile/]);
    await hub.sees("desk", "laptop");
  });

  await test.step("a killed machine is offline, and returns under the same id", async () => {
    process.kill(desk.pid, "SIGKILL");
    const lost = await hub.call("desk", "task new", { to: "DEV", title: "Never made" });
    expect(lost.error.message).toContain("the outcome is unknown");
    await expect(page.getByText(/desk is offline/)).toBeVisible(NOTICED);
    await expect(page.getByText(/Last heard/)).toBeVisible();
    await join(project, "desk", redis.url);
    await expect(dashboard.connection).toHaveText("Live", NOTICED);
    await hub.sees("desk", "laptop");
    expect(project.list("fcop/_lifecycle/inbox").filter((name) => name.startsWith("TASK"))).toHaveLength(2);
  });
});

test("a remote check streams and stops, --read-only holds both ways, and no password is printed", async ({
  project,
}) => {
  const laptopFiles = machineBeside(project, "laptop");
  await Promise.all([laptopFiles.setUp(), configure(project, { slow: "echo started; sleep 600" })]);
  const { id } = await begin(project, "Cache the project graph", "--check", "slow");
  const hubFiles = machineBeside(project, "hub");
  const redis = await redisIn(hubFiles);
  await redis.start();
  const [, laptop, hub] = await Promise.all([
    join(project, "desk", redis.url),
    join(laptopFiles, "laptop", redis.url, "--read-only"),
    join(hubFiles, "hub", redis.url),
  ]);
  await Promise.all([laptop, hub].map((server) => server.sees("desk", "laptop")));

  const task = { to: "DEV", title: "Never made" };
  expect(await hub.call("laptop", "task new", task)).toMatchObject({ error: { code: "read_only" } });
  expect(await laptop.call("desk", "task new", task)).toMatchObject({ error: { code: "read_only" } });
  expect(await laptop.call("desk", "evidence", { task: id })).toMatchObject({ ok: true });

  let output = "";
  hub.socket.on("progress", ({ text }) => (output += text));
  const checked = hub.call("desk", "check", { task: id });
  await expect.poll(() => output).toMatch(/^started/m);
  hub.socket.emit("cancel", { workspace: hub.idOf("desk"), call: "1" });
  expect(await checked).toMatchObject({ ok: true });

  const mistyped = redis.url.replace(PASSWORD, `${PASSWORD}-mistyped`);
  const { child } = hubFiles.start(process.execPath, [
    PROGRAM,
    "serve",
    "--no-open",
    "--port",
    "0",
    "--redis",
    mistyped,
  ]);
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  await expect.poll(() => printed, NOTICED).toMatch(/No link to Redis at 127\.0\.0\.1:\d+: WRONGPASS/);
  expect(printed).not.toContain(PASSWORD);
  expect(printed).not.toContain(".. Local");
});

test("over TLS a trusted Redis is joined, and an untrusted one is named and ends no server", async ({ project }) => {
  const redis = await redisIn(project, { tls: true });
  await redis.start();
  const serve = (env) => {
    const args = [PROGRAM, "serve", "--no-open", "--port", "0", "--redis", redis.url];
    const server = { ...project.start(process.execPath, args, { env }), said: "" };
    server.child.stderr.on("data", (text) => (server.said += text));
    return server;
  };
  const wary = serve({});
  await expect.poll(() => wary.said, NOTICED).toMatch(/self.signed certificate/);
  const trusting = serve({ NODE_EXTRA_CA_CERTS: project.path("cert.pem") });
  await expect.poll(() => trusting.said, NOTICED).toContain("Joined Redis");
  // Time for a few more tries.
  await sleep(3000);
  expect(wary.child.exitCode, wary.said).toBeNull();
});
