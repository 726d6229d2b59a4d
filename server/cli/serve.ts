import type { RequestListener } from "node:http";
import path from "node:path";
import open from "open";
import colors from "picocolors";
import sirv from "sirv";
import { serve } from "@/server/web/serve";

export interface PageOptions {
  port?: number;
  open: boolean;
  json: boolean;
}

export function builtPages(): RequestListener {
  return sirv(path.join(import.meta.dirname, "../out"), { etag: true });
}

/** Serves the built pages until the terminal ends it. */
export async function serveInForeground(options: PageOptions & { folder: string; readOnly?: boolean }): Promise<void> {
  const { url, info } = await serve({ ...options, pages: builtPages() });
  const state = info.format ? (info.readOnly ?? info.format) : "No workspace yet. The page offers to create one.";
  await announce(url, `Holdpoint is watching ${info.root}\n${colors.dim(state)}`, options);
}

export async function announce(url: string, heading: string, options: PageOptions): Promise<void> {
  if (options.json) {
    console.log(JSON.stringify({ url }));
  } else {
    console.log(`${heading}\n\n  ${colors.bold(url)}\n`);
    console.log(colors.dim("That address signs your browser in, so keep it to yourself. Ctrl-C stops."));
  }
  if (options.open) await open(url).catch(() => console.error("No browser could be opened. Use the address above."));
}
