import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { commitAll } from "../repository.mjs";
import { median } from "../statistics.mjs";
import { COMMIT_ROW, openTask } from "../task-page.mjs";

export const title = "A commit to the evidence row";

/** Lets the work that one commit caused end before the next. */
const SETTLE_MS = 1000;

export async function measure(bench) {
  const theirs = await timeCommits(bench, 1);
  const ours = await timeCommits(bench, 50);
  const name = "Commit to evidence row, 50 active tasks";
  bench.report({ name, unit: "ms", ours, against: "1 active task", theirs, atMost: 3 });
}

async function timeCommits(bench, active) {
  const workspace = bench.workspace({ tasks: 200, active });
  const tasks = workspace.tasks.filter(({ stage }) => stage === "active");
  const commit = ({ id, file }, round) => {
    fs.writeFileSync(path.join(workspace.folder, file), `export const round = ${round};\n`);
    return commitAll(workspace.folder, `${id}: round ${round}`);
  };
  // Each task has work of its own, so that no two of them ask git the same.
  for (const task of tasks) commit(task, 0);
  const server = await bench.serve(workspace);
  const page = await openTask(bench, server, tasks.at(-1));
  const samples = [];
  for (let round = 1; round <= (bench.quick ? 5 : 21); round++) {
    await sleep(SETTLE_MS);
    await page.evaluate(watchRow, { selector: COMMIT_ROW, wanted: `round ${round} ` });
    const hash = commit(tasks.at(-1), round);
    const committedAt = fs.statSync(path.join(workspace.folder, ".git/refs/heads/main")).mtimeMs;
    samples.push((await page.evaluate(() => window.shownAt)) - committedAt);
    await page.locator(`${COMMIT_ROW}[data-state=met]`, { hasText: hash.slice(0, 7) }).waitFor({ state: "attached" });
  }
  await page.close();
  await server.stop();
  return median(samples);
}

/** Runs in the page. */
function watchRow({ selector, wanted }) {
  window.shownAt = new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)?.textContent.includes(wanted)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    setTimeout(() => reject(new Error("The row never showed the commit.")), 60_000);
  });
}
