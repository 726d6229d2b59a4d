import path from "node:path";
import open from "open";
import colors from "picocolors";
import sirv from "sirv";
import { serve } from "@/server/web/serve";

interface Options {
  folder: string;
  port?: number;
  open: boolean;
  readOnly?: boolean;
  json: boolean;
}

/** Serves the built pages until the terminal ends it. */
export async function serveInForeground(options: Options): Promise<void> {
  const pages = sirv(path.join(import.meta.dirname, "../out"), { etag: true });
  const { url, info } = await serve({ ...options, pages });
  if (options.json) {
    console.log(JSON.stringify({ url }));
  } else {
    const state = info.format ? (info.readOnly ?? info.format) : "No workspace yet. The page offers to create one.";
    console.log(`Holdpoint is watching ${info.root}\n${colors.dim(state)}\n\n  ${colors.bold(url)}\n`);
    console.log(colors.dim("That address signs your browser in, so keep it to yourself. Ctrl-C stops."));
  }
  if (options.open) await open(url).catch(() => console.error("No browser could be opened. Use the address above."));
}
