import fs from "node:fs";
import path from "node:path";
import { testId } from "@/lib/evidence/proof/test-run";
import { findProgram } from "@/server/system/find-program";
import { runProcess } from "@/server/system/run-process";
import { testFolder } from "@/server/system/test-folder";
import { type Captured, type CapturePlace, captureTests } from "./capture";

/** A project for a test, with the packages that are installed in `packagesFrom`. */
export function testProject(files: Record<string, string>, packagesFrom?: string): string {
  const root = testFolder(files);
  if (!packagesFrom) return root;
  const packages = path.resolve(packagesFrom, "node_modules");
  fs.mkdirSync(path.join(root, "node_modules"));
  for (const name of fs.readdirSync(packages).filter((each) => each === ".bin" || !each.startsWith(".")))
    fs.symlinkSync(path.join(packages, name), path.join(root, "node_modules", name));
  return root;
}

/** Runs a line as a check. `listed` has a line for each result, such as `passed a.test.js › adds`. */
export async function capture(
  root: string,
  line: string,
  place: Partial<CapturePlace> = {},
): Promise<Awaited<ReturnType<typeof runProcess>> & Captured & { listed: string[] | undefined }> {
  const ran = await captureTests({ root, folder: root, env: {}, files: null, ...place }, (env) =>
    runProcess("sh", ["-c", line], { cwd: root, env: { ...process.env, ...env }, timeoutMs: 120_000 }),
  );
  return { ...ran, listed: ran.tests?.map((test) => `${test.status} ${testId(test)}`) };
}

export function isInstalled(program: string): boolean {
  return findProgram(program, ".") !== undefined;
}
