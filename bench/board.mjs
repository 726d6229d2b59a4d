// Opens a product's board, and tells when a title reached the screen.
import { titleOf } from "./content.mjs";

/** Starts the server and loads its board in a fresh context. The board is closed once `use` ends. */
export async function withBoard(bench, product, workspace, use) {
  const page = await bench.page();
  page.setDefaultTimeout(bench.quick ? 60_000 : 300_000);
  await page.addInitScript(watchTitles, { selector: product.titles, first: titleOf(1) });
  const bytesSinceAsked = countBytes(page);
  const server = await product.serve(workspace);
  try {
    await page.goto(server.url, { waitUntil: "commit" });
    const first = await sighting(page);
    await product.verify?.(page, workspace, first);
    return await use({ page, server, startMs: first.at - server.startedAt, bytesSinceAsked });
  } finally {
    await page.context().close();
    await server.stop();
  }
}

/** Milliseconds from `change` until a card with this title was drawn. */
export async function timeUntilShown(page, title, change) {
  await page.evaluate((wanted) => Object.assign(window.bench, { wanted, sighting: null }), title);
  const changedAt = Date.now();
  change();
  return (await sighting(page)).at - changedAt;
}

async function sighting(page) {
  // The page reads the clock itself, so the polling adds nothing.
  const found = await page.waitForFunction(() => window.bench?.sighting, null, { polling: 100 });
  return found.jsonValue();
}

/** Runs in the page. It looks only at what changed, so a large DOM costs a product nothing extra. */
function watchTitles({ selector, first }) {
  const bench = (window.bench = { wanted: first, sighting: null });
  const titlesIn = (node) => {
    const element = node instanceof Element ? node : node.parentElement;
    return element ? [element.closest(selector), ...element.querySelectorAll(selector)] : [];
  };
  const showsWanted = ({ type, target, addedNodes }) =>
    (type === "characterData" ? [target] : [...addedNodes])
      .flatMap(titlesIn)
      .some((title) => title?.textContent === bench.wanted);
  bench.totals = () =>
    Object.fromEntries(
      [...document.querySelectorAll("[data-stage]")].map((column) => [
        column.dataset.stage,
        Number(column.querySelector("h2")?.textContent.replace(/\D/g, "")),
      ]),
    );
  new MutationObserver((records) => {
    if (bench.wanted === null || !records.some(showsWanted)) return;
    bench.wanted = null;
    requestAnimationFrame(() => setTimeout(() => (bench.sighting = { at: Date.now(), totals: bench.totals() })));
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** Resource timing leaves out socket frames, so they are counted here. */
function countBytes(page) {
  let frames = 0;
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (frames += Buffer.byteLength(payload))));
  return async () => {
    const fetched = await page.evaluate(() => {
      const entries = performance.getEntriesByType("resource");
      performance.clearResourceTimings();
      return entries.reduce((sum, { transferSize }) => sum + transferSize, 0);
    });
    const total = fetched + frames;
    frames = 0;
    return total;
  };
}
