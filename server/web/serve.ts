import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Refusal } from "@/lib/commands/refusal";
import type { WorkspaceInfo } from "@/lib/workspace/views";
import { callerOf } from "@/server/agents/caller";
import { hasCode } from "@/server/store/files";
import { locate } from "@/server/store/locate";
import { LiveWorkspace } from "@/server/watch/live-workspace";
import { Gate } from "./gate";
import { attachSocket, type Guest } from "./socket";
import { tokenFor } from "./token";
import { Workspaces } from "./workspaces";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 4653;
const PORTS_TRIED = 20;

const HEADERS = new Map([
  // Next's static pages start from inline scripts. Nothing may be loaded from, or sent to, another origin.
  [
    "Content-Security-Policy",
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  ],
  ["X-Content-Type-Options", "nosniff"],
  ["Referrer-Policy", "no-referrer"],
  ["Cache-Control", "no-cache"],
]);

export interface ServeOptions {
  folder: string;
  pages: RequestListener;
  port?: number;
  readOnly?: boolean;
}

interface HostOptions extends Pick<ServeOptions, "pages" | "port"> {
  token: string;
  workspaces: Workspaces;
  guest?: Guest;
}

/** Serves one project. */
export async function serve({
  folder,
  pages,
  port,
  readOnly,
}: ServeOptions): Promise<{ url: string; info: WorkspaceInfo }> {
  const { root } = locate(folder);
  const workspaces = new Workspaces();
  const url = await host({ token: tokenFor(root), pages, port, workspaces });
  const live = await LiveWorkspace.open(root, readOnly ? "The server was started with --read-only." : whyNotAdmin());
  workspaces.add(live);
  return { url, info: live.snapshot.state.info };
}

/** Serves the pages and the socket from one loopback port. The address that it returns signs a browser in. */
export async function host({ token, pages, port, workspaces, guest }: HostOptions): Promise<string> {
  const gate = new Gate(token);
  const http = createServer((request, response) => {
    response.setHeaders(HEADERS);
    if (!gate.intercepts(request, response)) pages(request, response);
  });
  const url = `http://${HOST}:${await listen(http, port)}/?token=${token}`;
  attachSocket(http, gate, workspaces, guest);
  return url;
}

/** The page acts as ADMIN, which an agent must not become by starting a server. */
function whyNotAdmin(): string | null {
  if (callerOf(process.env, "dashboard").kind === "admin") return null;
  return "An agent's shell started this server. To judge from the page, run `holdpoint` in your own terminal.";
}

async function listen(http: Server, asked: number | undefined): Promise<number> {
  const ports = asked === undefined ? [...Array.from({ length: PORTS_TRIED }, (_, n) => DEFAULT_PORT + n), 0] : [asked];
  for (const port of ports) {
    try {
      await once(http.listen(port, HOST), "listening");
      return (http.address() as AddressInfo).port;
    } catch (error) {
      if (!hasCode(error, "EADDRINUSE")) throw error;
    }
  }
  throw new Refusal("busy", `Port ${asked} is taken. Leave --port out to get a free one.`);
}
