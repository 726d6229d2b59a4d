import type { RequestListener } from "node:http";
import path from "node:path";
import open from "open";
import colors from "picocolors";
import sirv from "sirv";
import { renderUnicodeCompact } from "uqr";
import type { WorkspaceInfo } from "@/lib/views/tasks/views";
import { isDefaultHost } from "./addresses";
import { serve, type ServeOptions } from "./serve";

export interface PageOptions {
  port?: number;
  hostname?: string;
  readOnly?: boolean;
  open: boolean;
  json: boolean;
}

export function builtPages(): RequestListener {
  return sirv(path.join(import.meta.dirname, "../out"), { etag: true });
}

/** Serves the built pages until the terminal ends it. */
export async function serveInForeground(options: PageOptions & Omit<ServeOptions, "pages">): Promise<void> {
  const { url, infos } = await serve({ ...options, pages: builtPages() });
  await announce(url, serveHeading(infos), options);
}

function serveHeading(infos: WorkspaceInfo[]): string {
  const [first, second] = infos;
  if (!first) return "Holdpoint has no workspace here, and shows those of the other servers on its Redis";
  if (!second) return `Holdpoint is watching ${first.root}\n${formatState(first)}`;
  const lines = infos.map((info) => `  ${info.root}  ${formatState(info)}`);
  return [`Holdpoint is watching ${infos.length} projects`, ...lines].join("\n");
}

function formatState({ format, readOnly }: WorkspaceInfo): string {
  return colors.dim(format ? (readOnly ?? format) : "No workspace yet. The page offers to create one.");
}

export async function announce(url: string, heading: string, options: PageOptions): Promise<void> {
  const isShared = options.hostname !== undefined && !isDefaultHost(options.hostname);
  if (options.json) {
    console.log(JSON.stringify({ url }));
  } else {
    console.log(`${heading}\n\n  ${colors.bold(url)}\n`);
    if (isShared) console.log(`${qrCode(url)}\n`);
    console.log(colors.dim("That address signs your browser in, so keep it to yourself. Ctrl-C stops."));
  }
  if (url.startsWith("https:")) {
    const { fingerprint } = await import("./certificate");
    console.error(
      `A browser asks once about this server's own certificate. Its SHA-256 fingerprint must be\n${fingerprint()}`,
    );
  }
  if (options.open) await open(url).catch(() => console.error("No browser could be opened. Use the address above."));
}

/** White on black whatever the terminal's own colours, since not every camera reads an inverted code. */
function qrCode(url: string): string {
  const rows = renderUnicodeCompact(url, { border: 2 }).split("\n");
  return rows.map((row) => `  ${colors.bgBlack(colors.whiteBright(row))}`).join("\n");
}
