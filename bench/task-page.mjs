export const COMMIT_ROW = "[data-fact=commit]";

/** A page that shows a task's evidence. `prepare` sees it before it connects. */
export async function openTask(bench, server, { name }, prepare = () => {}) {
  const page = await bench.page();
  prepare(page);
  await page.goto(server.url);
  await page.locator("[data-task]").first().waitFor();
  await page.goto(new URL(`?${new URLSearchParams({ task: name })}`, page.url()).href);
  await page.locator(COMMIT_ROW).waitFor({ state: "attached" });
  return page;
}
