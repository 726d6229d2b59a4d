import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "./dashboard";
import { begin } from "./tasks";

// The server's policy is a second line of defence. With it on, a careless renderer would pass too.
test.use({ bypassCSP: true });

test("Markdown from agents runs no script and requests nothing @journey", async ({ project, dashboard, page }) => {
  const requested: string[] = [];
  const listener = createServer((request, response) => {
    requested.push(request.url ?? "");
    response.end();
  }).unref();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const elsewhere = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;

  const text = [
    "Some **bold** words",
    "| Suite | Tests |\n|---|---|\n| observer | 27 |",
    `![a chart](${elsewhere}/chart.png)`,
    `<img src="${elsewhere}/raw.png" onerror="window.ran = true">`,
    "<script>window.ran = true</script>",
    `[unsafe](javascript:window.ran=true) and [the manual](${elsewhere}/manual)`,
  ].join("\n\n");
  const { id } = await begin(project, "<b>Not bold</b>", "-m", text);
  await project.json(["report", id, "-m", text], { as: "dev" });
  await dashboard.open(project);
  await expect(dashboard.title).toHaveText("<b>Not bold</b>");

  for (const name of ["Task", "Reports 1"]) {
    await page.getByRole("tab", { name }).click();
    const body = page.getByRole("tabpanel", { name });
    await expect(body.locator("strong")).toHaveText("bold");
    await expect(body.getByRole("cell")).toHaveText(["observer", "27"]);
    await expect(body).toContainText("Image not loaded: a chart");
    await expect(body).toContainText("<script>window.ran = true</script>");
    await expect(body.getByRole("link")).toHaveText(["the manual"]);
    await expect(body.getByRole("link")).toHaveAttribute("rel", "noopener noreferrer");
    await body.getByText("unsafe").click();
  }

  // A request of our own proves that the listener would have heard one.
  await page.evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => undefined), `${elsewhere}/control`);
  listener.close();
  expect(requested).toEqual(["/control"]);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
});
