import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import * as z from "zod";
import { sessionIn } from "@/server/context/session";
import { defineCommand } from "./define";
import { runCommand } from "./run";
import { COMMANDS } from "./table";

const greet = defineCommand({
  summary: "Greet somebody",
  example: "holdpoint greet --name Ada",
  access: "anyone",
  writes: false,
  input: z.strictObject({ name: z.string() }),
  run({ name }, { session }) {
    session.onProgress?.("Clearing my throat");
    return { greeting: `Hello, ${name}` };
  },
  text: ({ greeting }) => greeting,
});

let folder;
let session;

beforeEach(() => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-run-"));
  session = { ...sessionIn(folder, { kind: "agent", id: "a1", tool: null, channel: "cli" }), onProgress: vi.fn() };
});

afterEach(() => {
  delete COMMANDS.greet;
  fs.rmSync(folder, { recursive: true });
});

test("a command is refused where there is no workspace", async () => {
  COMMANDS.greet = greet;
  await expect(runCommand("greet", { name: "Ada" }, session)).rejects.toMatchObject({ code: "no_workspace" });
});

test("one that needs none runs there with no seat, reports its progress and leaves no file", async () => {
  COMMANDS.greet = { ...greet, needsWorkspace: false };
  expect(await runCommand("greet", { name: "Ada" }, session)).toEqual({ greeting: "Hello, Ada" });
  expect(session.onProgress.mock.calls).toEqual([["Clearing my throat"]]);
  expect(fs.readdirSync(folder)).toEqual([]);
});
