// `npm run picture`: plays the demo to PM's block at 13:08, and saves the page as docs/dashboard.png.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { findBrowser } from "./find-browser.mjs";
import { ensureBuilt, ensureInstalled, root } from "./steps.mjs";

ensureInstalled();
ensureBuilt();
const { chromium, expect } = await import("@playwright/test");

const browser = await chromium.launch({ executablePath: findBrowser() });
const demo = spawn(process.execPath, ["dist/holdpoint.cjs", "demo", "--json", "--no-open", "--port", "0"], {
  cwd: root,
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const [line] = await once(createInterface(demo.stdout), "line");
  const page = await browser.newPage({ viewport: { width: 1520, height: 950 }, deviceScaleFactor: 1.25 });
  await page.goto(JSON.parse(line).url);
  await page.getByRole("radio", { name: "4×" }).click();
  await page.getByRole("heading", { name: "PM blocks it" }).waitFor({ timeout: 120_000 });
  await page.getByRole("button", { name: "Pause", exact: true }).first().click();
  await page.locator("[data-judgment]").waitFor();
  // The narrator's bar is no part of the product.
  await page.addStyleTag({ content: '[aria-label="Demo"] { display: none } * { outline: none !important }' });
  await page.locator("[data-standing=claim]").evaluate((claim) => claim.scrollIntoView({ block: "end" }));
  for (const fact of ["stage", "report", "commit", "files", "commands"])
    await expect(page.locator(`[data-fact=${fact}]`)).toBeInViewport({ ratio: 0.95 });
  await page.screenshot({ path: path.join(root, "docs/dashboard.png") });
} finally {
  demo.kill();
  await browser.close();
}
