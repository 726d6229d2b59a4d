import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";

const ROOT = path.dirname(import.meta.dirname);
const LAYERS = {
  lib: "low high",
  "lib/high": ". inner",
  components: "ui",
  server: "tools",
  "server/tools": "shared * .",
};
const UPWARD = "lib/low may not import lib/high";
const IMPURE = "lib is pure";

/** A file, its text, and what the linter says of it. */
const CASES = [
  ["lib/high/down.ts", 'import "@/lib/low/a";', null],
  ["lib/high/index.ts", 'import "./down";', null],
  ["lib/high/inner/outward.ts", 'import "@/lib/high/a";', null],
  ["server/tools/one/shared.ts", 'import "@/server/tools/shared/a";', null],
  ["server/tools/list.ts", 'import "./one/a";', null],
  ["lib/low/value.ts", 'import "@/lib/high/a";', UPWARD],
  ["lib/low/deep.ts", 'import "@/lib/high/inner/a";', UPWARD],
  ["lib/low/folder.ts", 'import "@/lib/high";', UPWARD],
  ["lib/low/type.ts", 'import type { A } from "@/lib/high/a"; export type B = A;', UPWARD],
  ["lib/low/inline-type.ts", 'export type B = import("@/lib/high/a").A;', UPWARD],
  ["lib/low/dynamic.ts", 'await import("@/lib/high/a");', UPWARD],
  ["lib/low/named.ts", 'export { a } from "@/lib/high/a";', UPWARD],
  ["lib/low/all.ts", 'export * from "@/lib/high/a";', UPWARD],
  ["lib/high/inward.ts", 'import "./inner/a";', "the files directly in lib/high may not import lib/high/inner"],
  ["server/tools/one/peer.ts", 'import "@/server/tools/two/a";', "server/tools/one may not import server/tools/two"],
  ["lib/stray/a.ts", "export const a = 1;", 'add "stray" under "lib"'],
  ["lib/low/unlisted/a.ts", "export const a = 1;", 'add "unlisted" under "lib/low"'],
  ["components/ui/type.ts", 'import type { A } from "@/server/tools/a"; export type B = A;', null],
  ["components/ui/value.ts", 'import "@/server/tools/a";', "Views import only types from server"],
  ["lib/loose.ts", "export const a = 1;", 'add "." under "lib"'],
  ["lib/low/node.ts", 'import "node:fs";', IMPURE],
  ["lib/low/server.ts", 'import "@/server/tools/a";', IMPURE],
  ["lib/high/parent.ts", 'import "../low/a";', "through @/"],
  ["server/tools/view.ts", 'import "@/components/ui/a";', "server imports only lib and server"],
] as const;

let project;
let diagnostics;

beforeAll(() => {
  project = mkdtempSync(path.join(tmpdir(), "holdpoint-layers-"));
  const place = (file) => {
    mkdirSync(path.dirname(path.join(project, file)), { recursive: true });
    return path.join(project, file);
  };
  for (const file of [".oxlintrc.json", "scripts/lint-layers.mjs"]) copyFileSync(path.join(ROOT, file), place(file));
  writeFileSync(place("layers.json"), JSON.stringify(LAYERS));
  for (const [file, text] of CASES) writeFileSync(place(file), text);
  const oxlint = path.join(ROOT, "node_modules/oxlint/bin/oxlint");
  const { stdout } = spawnSync(process.execPath, [oxlint, "--format", "json"], { cwd: project, encoding: "utf8" });
  ({ diagnostics } = JSON.parse(stdout));
});

afterAll(() => rmSync(project, { recursive: true }));

test.each(CASES)("%s: %s", (file, _text, expected) => {
  const said = diagnostics
    .filter(({ filename }) => filename === file)
    .map(({ severity, message, help }) => `${severity}: ${message} ${help}`);
  expect(said).toEqual(expected ? [expect.stringContaining(expected)] : []);
  for (const line of said) expect(line).toMatch(/^error/);
});
