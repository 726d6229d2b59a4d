import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Refusal } from "@/lib/commands/refusal";
import type { WorkspaceInfo } from "@/lib/workspace/views";
import { callerOf } from "@/server/agents/caller";
import { hasCode } from "@/server/store/files";
import { locate } from "@/server/store/locate";
import { LiveWorkspace } from "@/server/watch/live-workspace";
import { LOOPBACK, namesOf } from "./addresses";
import { Gate } from "./gate";
import { attachSocket, type Guest } from "./socket";
import { tokenFor } from "./token";
import { Workspaces } from "./workspaces";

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
  /** What to listen on, as a URL spells it. */
  hostname?: string;
  readOnly?: boolean;
}

interface HostOptions extends Pick<ServeOptions, "pages" | "port" | "hostname"> {
  token: string;
  workspaces: Workspaces;
  guest?: Guest;
}

/** Serves one project. */
export async function serve({
  folder,
  pages,
  port,
  hostname,
  readOnly,
}: ServeOptions): Promise<{ url: string; info: WorkspaceInfo }> {
  const { root } = locate(folder);
  const workspaces = new Workspaces();
  const url = await host({ token: tokenFor(root), pages, port, hostname, workspaces });
  const live = await LiveWorkspace.open(root, readOnly ? "The server was started with --read-only." : whyNotAdmin());
  workspaces.add(live);
  return { url, info: live.snapshot.state.info };
}

/** Serves the pages and the socket from one port. The address that it returns signs a browser in. */
export async function host({
  token,
  pages,
  port,
  hostname = LOOPBACK,
  workspaces,
  guest,
}: HostOptions): Promise<string> {
  const gate = new Gate(token, hostname);
  const http = createServer((request, response) => {
    response.setHeaders(HEADERS);
    if (!gate.intercepts(request, response)) pages(request, response);
  });
  const url = `http://${namesOf(hostname)[0]}:${await listen(http, hostname, port)}/?token=${token}`;
  attachSocket(http, gate, workspaces, guest);
  return url;
}

/** The page acts as ADMIN, which an agent must not become by starting a server. */
function whyNotAdmin(): string | null {
  if (callerOf(process.env, "dashboard").kind === "admin") return null;
  return "An agent's shell started this server. To judge from the page, run `holdpoint` in your own terminal.";
}

async function listen(http: Server, hostname: string, asked: number | undefined): Promise<number> {
  const ports = asked === undefined ? [...Array.from({ length: PORTS_TRIED }, (_, n) => DEFAULT_PORT + n), 0] : [asked];
  for (const port of ports) {
    try {
      await once(http.listen(port, hostname.replaceAll(/[[\]]/g, "")), "listening");
      return (http.address() as AddressInfo).port;
    } catch (error) {
      if (["EADDRNOTAVAIL", "ENOTFOUND", "EAI_AGAIN"].some((code) => hasCode(error, code))) {
        throw new Refusal(
          "usage",
          `${hostname} is not an address of this machine. --host 0.0.0.0 serves on all of them.`,
        );
      }
      if (!hasCode(error, "EADDRINUSE")) throw error;
    }
  }
  throw new Refusal("busy", `Port ${asked} is taken. Leave --port out to get a free one.`);
}
