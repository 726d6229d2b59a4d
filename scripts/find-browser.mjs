import fs from "node:fs";
import path from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_APPS = ["Google Chrome", "Chromium"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

/** A Chromium or Chrome on this machine, if there is one. `CHROME_PATH` names another. */
export function findBrowser(names = NAMES) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROME_PATH || [...onPath, ...MAC_APPS].find((file) => fs.existsSync(file));
}

/** The same, but Chromium's headless shell comes first. It opens a page with much less work. */
export function findTestBrowser() {
  return findBrowser(["chromium-headless-shell", ...NAMES]);
}
