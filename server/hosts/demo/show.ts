import { randomBytes } from "node:crypto";
import path from "node:path";
import colors from "picocolors";
import * as z from "zod";
import { type DemoState, SPEEDS, STORY_NAMES, type StoryName } from "@/lib/api/demo";
import { toRefusal } from "@/lib/base/refusal";
import { announce, builtPages, type PageOptions } from "@/server/hosts/web/foreground";
import { host } from "@/server/hosts/web/serve";
import type { PageSocket } from "@/server/hosts/web/socket";
import { printRefusal } from "@/server/system/terminal";
import { Workspaces } from "@/server/watch/workspaces";
import { Director } from "./director";
import { neutral } from "./environment";

const controlSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["play", "pause", "step", "hold"]) }),
  z.object({ type: z.literal("speed"), speed: z.enum(SPEEDS) }),
  z.object({ type: z.literal("start"), story: z.enum(STORY_NAMES) }),
]);

/** `holdpoint demo`: plays a story on the ordinary dashboard until the terminal ends it. */
export async function showDemo(story: StoryName, options: PageOptions): Promise<void> {
  // The page's own commands, and the checks that it runs, start from this process.
  process.env = neutral(process.env);
  const workspaces = new Workspaces();
  const director = new Director(path.join(import.meta.dirname, "holdpoint.cjs"), workspaces);
  const extension = {
    onConnection: (socket: PageSocket) => serveControls(socket, director),
    close: () => director.close(),
  };
  const token = randomBytes(32).toString("base64url");
  const url = await host({ token, pages: builtPages(), port: options.port, workspaces, extension });
  try {
    await director.start(story);
  } catch (error) {
    await director.close();
    printRefusal(toRefusal(error), options.json);
    // The port is open, and would keep the process alive.
    process.exit();
  }
  const note = "Its temporary repository is removed when you stop. For your own project: holdpoint serve DIR";
  await announce(url, `Holdpoint is re-enacting an incident with scripted agents\n${colors.dim(note)}`, options);
}

function serveControls(socket: PageSocket, director: Director): void {
  const tell = (state: DemoState): boolean => socket.emit("demo", state);
  director.on("state", tell);
  const leave = director.admit();
  socket.on("demo", (message) => {
    const { data: control } = controlSchema.safeParse(message);
    if (control) director.control(control);
  });
  socket.on("disconnect", () => {
    director.off("state", tell);
    leave();
  });
}
