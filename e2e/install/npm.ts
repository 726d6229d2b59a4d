import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type { Sandbox } from "@/e2e/support/sandbox";

const CHECKOUT = path.resolve(__dirname, "../..");

/** What `npm test` tells its scripts about the checkout. The rest leads npm to its registry and its cache. */
const ABOUT_THE_CHECKOUT = /^(npm_(package_|lifecycle_|config_(local_|global_)?prefix$)|INIT_CWD$)/;

async function run(program: string, args: string[], cwd: string) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ABOUT_THE_CHECKOUT.test(name)));
  const { stdout } = await promisify(execFile)(program, args, { cwd, env: env as NodeJS.ProcessEnv });
  return stdout;
}

/** Packs the build under test. Scripts are off, since they would rebuild it beneath the other tests. */
export async function tarball({ base }: Sandbox) {
  const [{ filename }] = JSON.parse(
    await run("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", base], CHECKOUT),
  );
  return path.join(base, filename);
}

/** A repository of the checkout's source as it is on disk, committed or not. */
export async function gitUrl(folder: Sandbox) {
  const listed = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], CHECKOUT);
  for (const file of listed.split("\0")) {
    const from = path.join(CHECKOUT, file);
    if (fs.statSync(from, { throwIfNoEntry: false })?.isFile()) fs.cpSync(from, folder.path(`../source/${file}`));
  }
  await folder.sh("git init -qb main && git add -A && git commit -qm Source", { cwd: "../source" });
  return `git+${pathToFileURL(folder.path("../source")).href}`;
}

/** Installs the package, and makes it the sandbox's `holdpoint`. Returns the package's folder. */
export async function install(folder: Sandbox, from: string, where: "globally" | "in a project") {
  const prefix = folder.path("../installed here");
  const isGlobal = where === "globally";
  folder.write(path.join(prefix, isGlobal ? "lib/.keep" : "package.json"), "{}\n");
  const place = isGlobal ? ["--global", "--prefix", prefix] : ["--save-dev"];
  await run("npm", ["install", ...place, "--prefer-offline", "--no-audit", "--no-fund", from], prefix);

  const command = folder.path("../bin/holdpoint");
  fs.rmSync(command);
  fs.symlinkSync(path.join(prefix, isGlobal ? "bin" : "node_modules/.bin", "holdpoint"), command);
  return path.join(prefix, isGlobal ? "lib" : "", "node_modules/holdpoint");
}
