import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { io } from "socket.io-client";
import { follow } from "@/lib/api/messages";
import { expect, test } from "../support/fixtures";
import { PROGRAM } from "../support/sandbox";

async function get(url, headers = {}) {
  const [response] = await once(http.get(url, { headers, agent: false }), "response");
  response.resume();
  return response;
}

async function signIn(url) {
  const { statusCode, headers } = await get(url);
  expect([statusCode, headers.location]).toEqual([303, `/#${new URL(url).search.slice(1)}`]);
  expect(headers["set-cookie"][0]).toMatch(/HttpOnly.*SameSite=Strict/);
  return headers["set-cookie"][0].split(";")[0];
}

/** Resolves with the socket and its first snapshot, or with null if it is refused. */
function connect(url, extraHeaders, transport = "websocket") {
  const socket = io(url, {
    transports: [transport],
    extraHeaders,
    reconnection: false,
    forceNew: true,
  });
  return new Promise<any>((resolve) => {
    socket.on("snapshot", (snapshot) => resolve({ socket, snapshot }));
    socket.on("connect_error", () => resolve(null));
  });
}

test("pages and the socket need the token, our Host and our Origin", async ({ project }) => {
  const { url, port } = await project.serve();
  const { origin, hostname } = new URL(url);
  const cookie = await signIn(url);
  expect(hostname).toBe("127.0.0.1");
  expect((await get(origin, { cookie })).statusCode).toBe(200);
  expect((await get(`${origin}/?token=wrong`)).statusCode).toBe(401);

  const foreign = `rebound.example:${port}`;
  const refused = [
    {},
    { cookie: `${cookie}x` },
    { cookie, origin: "http://other.example" },
    { cookie, origin: "null" },
    { cookie, origin: "http://127.0.0.1:1" },
    { cookie, host: foreign, origin: `http://${foreign}` },
  ];
  for (const headers of refused) {
    for (const route of ["/", "/socket.io/?EIO=4&transport=polling"]) {
      expect([400, 401, 403], JSON.stringify(headers)).toContain((await get(origin + route, headers)).statusCode);
    }
    expect(await connect(headers.origin ? url : origin, headers), JSON.stringify(headers)).toBeNull();
  }
  expect(await connect(origin, { cookie, origin }), "the cookie, which other ports see").toBeNull();
  expect(cookie).not.toContain(new URL(url).searchParams.get("token"));
  const { socket } = await connect(url, { origin });
  socket.close();
});

test("a second server picks another port, unless one was asked for", async ({ project }) => {
  const first = await project.serve([]);
  const second = await project.serve([]);
  expect(second.port).not.toBe(first.port);
  expect(await project.refusal(["serve", "--no-open", "--port", first.port])).toMatchObject({
    status: 1,
    code: "busy",
  });
});

test("a page that follows the changes holds what a new page is sent", async ({ project }) => {
  const { url } = await project.serve();
  const cookie = await signIn(url);
  const { socket, snapshot } = await connect(url, { cookie });
  let copy = snapshot;
  socket.on("changes", (batch) => (copy = follow(copy, batch)));

  await project.sh(`holdpoint task start First --file a.txt; holdpoint task new --to QA --title Second`, { as: "dev" });
  await project.commit({ "a.txt": "a" });
  await project.sh("holdpoint report 1 -m Done", { as: "dev" });
  const reply = await socket.emitWithAck("call", {
    workspace: copy.workspace,
    command: "release",
    input: { task: "1" },
  });
  expect(reply).toMatchObject({
    ok: true,
    result: { judgment: { record: { by: { seat: "ADMIN", channel: "dashboard" } } } },
  });
  await project.sh("rm fcop/_lifecycle/inbox/*");

  await expect(async () => {
    expect(Object.values(copy.state.tasks)).toMatchObject([
      { stage: "review", acceptance: "released", evidence: { failed: 0 } },
    ]);
    const fresh = await connect(url, { cookie });
    fresh.socket.close();
    expect(copy).toEqual(fresh.snapshot);
  }).toPass({ timeout: 15_000 });
  socket.close();
});

for (const [name, args, options] of [
  ["--read-only", ["--read-only"], {}],
  ["a server that an agent started", [], { as: "dev" }],
] as const) {
  test(`${name} refuses every write`, async ({ project }) => {
    const { url } = await project.serve(["--port", "0", ...args], options);
    const { socket, snapshot } = await connect(url, { cookie: await signIn(url) });
    const call = (command, input) => socket.emitWithAck("call", { workspace: snapshot.workspace, command, input });
    expect(await call("seat assign", { seat: "OPS", agent: "x" })).toMatchObject({ error: { code: "read_only" } });
    expect(await call("check", { task: "1" })).toMatchObject({ error: { code: "read_only" } });
    expect(await call("constructor", {})).toMatchObject({ error: { code: "usage" } });
    expect(await call("seat list", {})).toMatchObject({ ok: true });
    socket.close();
  });
}

test("--host prints a QR code, and refuses what is no host", async ({ project }) => {
  test.skip(process.platform !== "linux", "Only Linux answers on 127.0.0.2 unasked.");
  const { child } = project.start(process.execPath, [
    PROGRAM,
    "serve",
    "--no-open",
    "--port",
    "0",
    "--host",
    "127.0.0.2",
  ]);
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  await expect.poll(() => printed).toMatch(/127\.0\.0\.2:\d+\/\?token=[^]*[█▀▄ ]{30}/);

  const { stderr } = await project.run(["serve", "--no-open", "--host", "127.0.0.2:80"]);
  expect(stderr).toContain("with no port");
});

test("a read-only server's token opens no writable one", async ({ project }) => {
  const watching = await project.serve(["--port", "0", "--read-only"]);
  await watching.stop();
  await project.serve(["--port", watching.port]);
  expect((await get(watching.url)).statusCode).toBe(401);
  expect(await connect(watching.url, {})).toBeNull();
});

test("beyond loopback the server speaks TLS, with the certificate that it keeps", async ({ project }) => {
  const { url, port } = await project.serve(["--port", "0", "--host", "0.0.0.0"]);
  expect(url).toMatch(/^https:/);
  const local = `127.0.0.1:${port}/${new URL(url).search}`;
  const trust = {
    ca: project.read("../home/.local/state/holdpoint/certificate.pem"),
    checkServerIdentity: () => undefined,
  };
  const [response] = await once(https.get(`https://${local}`, { ...trust, agent: false }), "response");
  expect(response.resume().headers["set-cookie"][0]).toContain("Secure");
  await expect(get(`http://${local}`)).rejects.toThrow();
});
