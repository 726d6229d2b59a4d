import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { io } from "socket.io-client";
import * as z from "zod";
import type { Sandbox } from "@/e2e/support/sandbox";
import type { Command } from "@/server/commands/define";
import { COMMANDS } from "@/server/commands/table";

export const TABLE = Object.entries(COMMANDS) as [string, Command][];

/** Serves the project, and returns a function that calls a command as its page would. */
export async function callerOf(project: Sandbox, ...args: string[]) {
  const { url } = await project.serve(["--port", "0", ...args]);
  const socket = io(url, { transports: ["websocket"], reconnection: false, forceNew: true });
  project.defer(async () => void socket.close());
  const { workspace } = await new Promise<{ workspace: string }>((resolve, reject) =>
    socket.once("snapshot", resolve).once("connect_error", reject),
  );
  return (command: string, input = {}) => socket.emitWithAck("call", { workspace, command, input });
}

/** Every name under a folder, with a digest of each file. Links are not followed. */
export function filesIn(folder: string): Record<string, string> {
  return Object.fromEntries(
    fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return [[file, "folder"], ...Object.entries(filesIn(file))];
      return [[file, entry.isFile() ? createHash("sha1").update(fs.readFileSync(file)).digest("hex") : "link"]];
    }),
  );
}

/** A value for each field that some command requires. They name what `fill` makes. */
const VALUES = {
  agent: "dev",
  at: "2026-01-01T00:00:00Z",
  branch: "main",
  command: ["git", "push"],
  event: "none",
  file: "draft.md",
  files: ["README.md"],
  handoff: "refunds",
  // The blob of said.txt.
  hash: createHash("sha1").update("blob 5\0said\n").digest("hex"),
  ids: ["none"],
  issue: "1",
  line: "git push",
  message: "Why",
  name: "orders",
  request: "none",
  run: "tests",
  seat: "DEV",
  title: "Title",
  to: "DEV",
  tool: "claude",
  topic: "Topic",
  typed: "RE",
  words: ["said"],
};

/** A command's least input, and the names of its switches. */
export function fieldsOf(spec: Command, task: string) {
  const { properties = {}, required = [] } = z.toJSONSchema(spec.input, { io: "input", unrepresentable: "any" });
  return {
    input: Object.fromEntries(required.map((key) => [key, { ...VALUES, task }[key]])),
    switches: Object.keys(properties).filter((key) => (properties[key] as { type?: string }).type === "boolean"),
  };
}

/** Something for every view to show, with `text` wherever an agent can put words. Returns the task's id. */
export async function fill(project: Sandbox, text = "said") {
  const quoted = JSON.stringify(text);
  const name = text.replaceAll("/", "");
  await project.commit({ "holdpoint.yaml": "checks:\n  tests: { run: cat said.txt }\n" });
  await project.json(["config", "accept"]);
  const { id } = await project.json(["task", "start", text, "-m", text, "--file", `src/${text}`], { as: "dev" });
  const step = (as: string, lines: string) => project.sh(lines, { as, env: { TEXT: text } });
  await project.commit({ "said.txt": `${text}\n`, [`src/${name}`]: `${text}\n` }, text);
  await project.hook(
    "dev",
    ...["prompt", "message", "reasoning", "subagent_end", "turn_end"].map((kind) => ({ kind, text, tool: name })),
    { kind: "shell", command: text, output: text, exit: 1 },
    { kind: "edit", path: `src/${name}` },
    { kind: "tool", name, text },
    { kind: "action", action: { kind: "shell", command: `git push origin ${quoted}` } },
    { kind: "action", action: { kind: "edit", writes: [{ path: `src/${name}` }], diff: `@@ -0,0 +1 @@\n+${text}` } },
  );
  await step(
    "dev",
    `holdpoint check ${id}
    holdpoint report ${id} -m "$TEXT"
    holdpoint issue new --title "$TEXT" -m "$TEXT" --task ${id}
    holdpoint handoff send --to ADMIN --topic "Refunds" -m "$TEXT"
    holdpoint lease take src -m "$(printf %s "$TEXT" | tr -cd ' -~')"
    holdpoint ask -m "$TEXT" -- git push origin "$TEXT" || true`,
  );
  await step("pm", `holdpoint escalate ${id} -m "$TEXT"`);
  await step(name, "holdpoint seat declare PM || true");
  project.write("_inbox/draft.md", `---\nsource_tool: ${quoted}\ntopic: ${quoted}\n---\n${text}\n`);
  project.write(`_inbox/${name}.md`, text);
  project.write("collab/handoffs/2026-01-01-QA-to-ADMIN-by-hand.md", `---\ntopic: ${quoted}\n---\n${text}\n`);
  project.write(`fcop/_lifecycle/inbox/TASK-20260101-009-PM-to-DEV-${name}.md`, `---\n${text}: [\n---\n`);
  return id as string;
}
