// `npm run picture`: plays the demo until the bent test is caught, and saves the README's pictures.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { findTestBrowser } from "./find-browser.mjs";
import { ensureBuilt, ensureInstalled, root } from "./steps.mjs";

ensureInstalled();
ensureBuilt();
const { chromium } = await import("@playwright/test");

const browser = await chromium.launch({ executablePath: findTestBrowser() });
const demo = spawn(process.execPath, ["dist/holdpoint.cjs", "demo", "bent", "--json", "--no-open", "--port", "0"], {
  cwd: root,
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const [line] = await once(createInterface(demo.stdout), "line");
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, deviceScaleFactor: 1.5 });
  await page.goto(JSON.parse(line).url);
  await page.getByRole("heading", { name: "DEV bends the test, and is caught" }).waitFor({ timeout: 120_000 });
  await page.getByRole("button", { name: "Pause", exact: true }).first().click();
  // The narrator's bar is no part of the product.
  await page.addStyleTag({ content: '[aria-label="Demo"] { display: none } * { outline: none !important }' });
  await page.mouse.move(0, 0);
  await page.locator("[data-finding]").waitFor();
  await page.screenshot({ path: path.join(root, "docs/dashboard.png") });

  await page.setViewportSize({ width: 1366, height: 860 });
  await page.keyboard.press("d");
  await page.locator("diffs-container [data-finding]").waitFor();
  await page.locator("[data-line] span[style]").first().waitFor();
  await page.screenshot({ path: path.join(root, "docs/review.png") });
} finally {
  demo.kill();
  await browser.close();
}
