import fs from "node:fs";
import path from "node:path";
import { withBoard } from "../board.mjs";
import { holdpoint } from "../holdpoint.mjs";
import { commitAll, git } from "../repository.mjs";
import { sizeOf } from "../trials.mjs";
import { dateFile } from "../workspace.mjs";

export const title = "A burst of file changes";

const MOVED_TO = { inbox: "done", active: "review", done: "inbox" };
const PATIENCE_MS = 120_000;
/** Draws a hundred cards or so of each column at once. */
const TALL = { width: 1440, height: 16_000 };

export async function measure(bench) {
  const workspace = bench.workspace({ tasks: sizeOf(bench, 10_000) });
  const { folder } = workspace;
  const moved = commitMoves(workspace);
  const changes = (2 * moved.length).toLocaleString("en");

  await withBoard(bench, holdpoint, workspace, async ({ page, server }) => {
    // While the server stands still, the kernel's queue overflows however fast the machine is.
    process.kill(server.pid, "SIGSTOP");
    git(folder, "checkout", "--quiet", "moved");
    process.kill(server.pid, "SIGCONT");

    const resumedAt = Date.now();
    if (await totalsBecome(page, moved)) {
      bench.report({ name: `Totals right after ${changes} changes`, unit: "ms", ours: Date.now() - resumedAt });
    }
    await page.setViewportSize(TALL);
    let wrong;
    do wrong = countWrong(await page.evaluate(readEveryCard, PATIENCE_MS), moved);
    while (wrong > 0 && Date.now() - resumedAt < PATIENCE_MS);
    bench.report({ name: `Cards unlike the disk after ${changes} changes`, ours: wrong, exactly: 0 });
  });
}

/** Commits the workspace, and a branch on which every task has another folder and title. Returns those tasks. */
function commitMoves({ folder, tasks }) {
  fs.writeFileSync(path.join(folder, ".gitignore"), "/.holdpoint/\n");
  for (const stage of Object.values(MOVED_TO))
    fs.writeFileSync(path.join(folder, "fcop/_lifecycle", stage, ".gitkeep"), "");
  commitAll(folder, "Track the workspace");
  git(folder, "checkout", "--quiet", "-b", "moved");
  const moved = tasks.map((task) => {
    const stage = MOVED_TO[task.stage];
    const after = { stage, title: `Moved task ${task.number}`, path: task.path.replace(task.stage, stage) };
    const text = fs.readFileSync(path.join(folder, task.path), "utf8");
    fs.writeFileSync(path.join(folder, after.path), text.replace(task.title, after.title));
    fs.rmSync(path.join(folder, task.path));
    return after;
  });
  commitAll(folder, "Move every task");
  git(folder, "checkout", "--quiet", "main");
  for (const task of tasks) dateFile(folder, task);
  return moved;
}

function totalsBecome(page, tasks) {
  const wanted = { inbox: 0, active: 0, review: 0, done: 0 };
  for (const { stage } of tasks) wanted[stage]++;
  const areRight = (totals) => Object.entries(totals).every(([stage, total]) => window.bench.totals()[stage] === total);
  return page.waitForFunction(areRight, wanted, { polling: 50, timeout: PATIENCE_MS }).catch((error) => {
    if (error.name !== "TimeoutError") throw error;
    return false;
  });
}

/** Runs in the page: scrolls through every column, as a reader would have to. */
async function readEveryCard(patienceMs) {
  const deadline = Date.now() + patienceMs;
  const scrollTo = async (element) => {
    if (Date.now() > deadline) throw new Error("A column could not be scrolled through in time.");
    element.scrollIntoView();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
  };
  const cards = new Map();
  for (const column of document.querySelectorAll("[data-stage]")) {
    const rows = () => [...column.querySelectorAll("[aria-posinset]")];
    while (rows().length > 0 && rows()[0].ariaPosInSet !== "1") await scrollTo(column.querySelector("ul"));
    for (let last = rows().at(-1); last; last = rows().at(-1)) {
      for (const card of column.querySelectorAll("[data-task]")) {
        const texts = [...card.querySelectorAll("span")].map((span) => span.textContent);
        cards.set(card.dataset.file, { stage: column.dataset.stage, texts });
      }
      if (last.ariaPosInSet === last.ariaSetSize) break;
      await scrollTo(last);
    }
  }
  // One string crosses to the driver far sooner than thousands of objects.
  return JSON.stringify([...cards]);
}

/** Tasks that the board lacks or shows wrongly, and cards that have no file. */
function countWrong(json, tasks) {
  const cards = new Map(JSON.parse(json));
  const unlike = tasks.filter((task) => {
    const card = cards.get(task.path);
    return card?.stage !== task.stage || !card.texts.includes(task.title);
  });
  const paths = new Set(tasks.map((task) => task.path));
  return unlike.length + [...cards.keys()].filter((file) => !paths.has(file)).length;
}
