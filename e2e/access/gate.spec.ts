import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "@/e2e/support/fixtures";
import { PROGRAM } from "@/e2e/support/sandbox";

const POLLING = "/socket.io/?EIO=4&transport=polling";
const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": Buffer.alloc(16).toString("base64"),
};

/** Sends the route as it is written, which `fetch` would tidy first. */
async function send(port, route, headers, method = "GET", body = "") {
  const request = http.request({ host: "127.0.0.1", port, path: route, method, headers, agent: false }).end(body);
  const [response, upgraded] = await Promise.race([once(request, "response"), once(request, "upgrade")]);
  upgraded?.destroy();
  return { status: response.statusCode, headers: response.headers, body: upgraded ? "" : await text(response) };
}

async function serve(project) {
  const { url, port } = await project.serve();
  const query = new URL(url).search;
  const cookie = (await send(port, `/${query}`, {})).headers["set-cookie"][0].split(";")[0];
  const strangers = [
    {},
    { cookie: cookie.replace(/=.*/, "=") },
    { cookie, origin: "http://other.example" },
    { cookie, host: `other.example:${port}` },
  ];
  return { port, query, cookie, strangers };
}

test("no file of the pages is served to a stranger, and no other file to anyone", async ({ project }) => {
  const { port, query, cookie, strangers } = await serve(project);
  const pages = path.resolve(PROGRAM, "../../out");
  const routes = fs.readdirSync(pages, { recursive: true, encoding: "utf8" }).map((file) => `/${encodeURI(file)}`);
  expect(routes).toContain("/index.html");
  for (const route of ["/", ...routes, "/nothing", "//", "/%"]) {
    for (const headers of strangers) {
      for (const method of route === "/" ? ["GET", "HEAD", "POST", "OPTIONS"] : ["GET"]) {
        const { status } = await send(port, route, headers, method);
        expect([401, 403], `${method} ${route} ${JSON.stringify(headers)}`).toContain(status);
      }
    }
  }

  for (const headers of strangers.slice(2)) {
    const answer = await send(port, `/${query}`, headers);
    expect([answer.status, answer.headers["set-cookie"]], "the token does not excuse them").toEqual([403, undefined]);
  }
  expect((await send(port, `//other.example/${query}`, {})).headers.location).toBe(`/#${query.slice(1)}`);

  project.write("../marker.txt");
  const marker = path.relative(pages, project.path("../marker.txt"));
  for (const route of [marker, encodeURIComponent(marker), marker.replaceAll("..", "%2e%2e"), "holdpoint.yaml", "%"])
    expect((await send(port, `/${route}`, { cookie })).status, route).toBe(404);
});

test("an open socket's id does not stand in for the token", async ({ project }) => {
  const { port, query, cookie, strangers } = await serve(project);
  const token = `&${query.slice(1)}`;
  const open = async () => JSON.parse((await send(port, POLLING + token, {})).body.slice(1)).sid;
  const join = (sid, headers) => send(port, `${POLLING}&sid=${sid}`, headers, "POST", "40");
  const upgrade = (sid, headers) =>
    send(port, `/socket.io/?EIO=4&transport=websocket&sid=${sid}`, { ...headers, ...UPGRADE });

  for (const headers of [...strangers, { cookie }]) {
    const sid = await open();
    const who = JSON.stringify(headers);
    expect((await join(sid, headers)).status, who).toBeGreaterThanOrEqual(400);
    expect((await join(sid + token, {})).status).toBe(200);
    expect((await send(port, `${POLLING}&sid=${sid}`, headers)).status, who).toBeGreaterThanOrEqual(400);
    expect((await upgrade(sid, headers)).status, who).toBeGreaterThanOrEqual(400);
    expect((await upgrade(sid + token, {})).status).toBe(101);
  }
});
