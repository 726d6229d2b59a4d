import { EventEmitter, once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { Refusal } from "@/lib/base/refusal";
import { isPerson } from "@/lib/seats/access";
import type { WorkspaceInfo } from "@/lib/views/tasks/views";
import { CHECKPOINT_BYTES, LedgerReader } from "@/server/store/ledger-reader";
import { locate, workspaceFoldersIn } from "@/server/store/locate";
import { ancestors } from "@/server/system/ancestors";
import { hasCode } from "@/server/system/files";
import { tokenFor } from "@/server/system/token";
import { detectCaller } from "@/server/tools/caller";
import { LiveWorkspace } from "@/server/watch/live-workspace";
import { Workspaces } from "@/server/watch/workspaces";
import { LOOPBACK, hostAliases, schemeFor } from "./addresses";
import { Gate } from "./gate";
import { attachSocket, type Shown } from "./socket";

const DEFAULT_PORT = 4653;
const PORTS_TRIED = 20;

const HEADERS = new Map([
  // Next's static pages start from inline scripts, and syntax colour is WebAssembly.
  // Nothing may be loaded from, or sent to, another origin.
  [
    "Content-Security-Policy",
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  ],
  ["X-Content-Type-Options", "nosniff"],
  ["Referrer-Policy", "no-referrer"],
  ["Cache-Control", "no-cache"],
]);

export interface ServeOptions {
  folders: readonly string[];
  pages: RequestListener;
  port?: number;
  /** What to listen on, as a URL spells it. */
  hostname?: string;
  readOnly?: boolean;
  /** The URL of the Redis through which this server joins others. */
  redis?: string;
}

interface HostOptions extends Pick<ServeOptions, "pages" | "port" | "hostname">, Shown {
  token: string;
}

/** Serves the projects in `folders`, each once. `infos` describes them, in the order given. */
export async function serve({
  folders,
  readOnly,
  redis,
  ...where
}: ServeOptions): Promise<{ url: string; infos: WorkspaceInfo[] }> {
  const found = [...new Set(folders.map((folder) => locate(folder).root))];
  const onlyShowsOthers = redis !== undefined && found.every((root) => workspaceFoldersIn(root).length === 0);
  const roots = onlyShowsOthers ? [] : found;
  const whyReadOnly = readOnly ? "The server was started with --read-only." : whyNotAdmin(roots);
  const workspaces = new Workspaces();
  const remote =
    redis === undefined
      ? undefined
      : (await import("@/server/hosts/cluster/join")).clusterAt(redis, workspaces, whyReadOnly);
  // A token that was given out for one project opens no more than that project, and one for watching only watches.
  const token = tokenFor(
    [...roots.toSorted(), ...(redis === undefined ? [] : ["redis"]), ...(whyReadOnly ? ["read-only"] : [])].join("\0"),
  );
  const startup = new EventEmitter();
  const url = await host({ ...where, token, workspaces, remote, loaded: once(startup, "loaded") });
  for (const root of roots) workspaces.add(await LiveWorkspace.open(root, whyReadOnly));
  startup.emit("loaded");
  remote?.open();
  return { url, infos: workspaces.snapshots().map(({ state }) => state.info) };
}

/** Serves the pages and the socket from one port. The address that it returns signs a browser in. */
export async function host({ token, pages, port, hostname = LOOPBACK, ...shown }: HostOptions): Promise<string> {
  const gate = new Gate(token, hostname);
  const answer: RequestListener = (request, response) => {
    response.setHeaders(HEADERS);
    if (!gate.intercepts(request, response)) pages(request, response);
  };
  const scheme = schemeFor(hostname);
  const pem = scheme === "https" ? (await import("./certificate")).certificate() : null;
  const http = pem ? createTlsServer({ key: pem, cert: pem }, answer) : createServer(answer);
  const url = `${scheme}://${hostAliases(hostname)[0]}:${await listen(http, hostname, port)}/?token=${token}`;
  attachSocket(http, gate, shown);
  return url;
}

/** The page acts as ADMIN, which an agent must not become by starting a server. */
function whyNotAdmin(roots: readonly string[]): string | null {
  const caller = { ...detectCaller(process.env, "dashboard"), processes: ancestors() };
  const isPersonIn = (root: string): boolean => {
    const reader = new LedgerReader(root, { savesAfter: CHECKPOINT_BYTES });
    reader.refresh();
    return isPerson(caller, reader);
  };
  if (caller.kind === "admin" && roots.every(isPersonIn)) return null;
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
