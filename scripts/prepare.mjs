// npm's `prepare`. It builds the clone that npm makes for `npm install git+…`, and leaves a person's checkout alone.
import fs from "node:fs";
import path from "node:path";
import { build, install, root } from "./steps.mjs";

const { env } = process;
const isNpmsClone = path.basename(root).startsWith("git-clone");
// npm calls this twice: while it installs the clone's dependencies, and again before it packs the clone.
const isAboutToPack = !env["_PACOTE_NO_PREPARE_"];

if (isNpmsClone && isAboutToPack) {
  // With `--global`, npm installs the clone itself where it means to install the clone's dependencies.
  if (!fs.existsSync(path.join(root, "node_modules/next"))) install(root, "--include=dev");
  build();
  if (env.npm_config_global_prefix) replaceGlobalLink(env.npm_config_global_prefix);
}

/** That same slip leaves a link to the clone, which npm would unpack into and then delete, reporting success. */
function replaceGlobalLink(prefix) {
  const home = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", env.npm_package_name);
  if (!fs.existsSync(home) || fs.realpathSync(home) !== root) return;
  fs.unlinkSync(home);
  fs.mkdirSync(home);
  for (const name of ["package.json", "package-lock.json"])
    fs.copyFileSync(path.join(root, name), path.join(home, name));
  install(home, "--omit=dev");
}
