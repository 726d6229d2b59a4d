// Runs the measures in bench/measures/, and prints each row as soon as it is known. See docs/performance.md.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { findTestBrowser } from "../scripts/find-browser.mjs";
import { ensureBuilt, ensureInstalled } from "../scripts/steps.mjs";
import { PEER_VERSION } from "./backlog.mjs";
import { holdpoint, PROGRAM } from "./holdpoint.mjs";
import { machine, printFailure, printHeading, printRow } from "./table.mjs";
import { sizeOf } from "./trials.mjs";
import { workedIn } from "./worked.mjs";
import { writeWorkspace } from "./workspace.mjs";

const MEASURES = fs
  .readdirSync(path.join(import.meta.dirname, "measures"))
  .map((file) => /^(\d+)-(.+)\.mjs$/.exec(file))
  .filter((match) => match !== null)
  .map(([file, number, name]) => ({ file, number: Number(number), name }));

const USAGE = `Usage: npm run bench -- [MEASURE…] [--quick] [--no-build] [--keep FOLDER]

  MEASURE     a number or a name: ${MEASURES.map(({ number, name }) => `${number} ${name}`).join(", ")}
  --quick     few samples and small workspaces, to see that the measures work
  --no-build  measure the build that is there
  --keep      keep the worked workspaces in this folder, and use those that are there`;

const options = readOptions();
if (options.build) {
  ensureInstalled();
  ensureBuilt();
}
if (!fs.existsSync(PROGRAM)) refuse("There is no build to measure. Leave out --no-build.");

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const { chromium } = await import("@playwright/test");
const tally = { missed: 0, failed: 0 };
let browser;

console.log(`${machine()}. The peer is Backlog.md ${PEER_VERSION}.`);
if (options.quick) console.log("A quick run: its figures and results say nothing about the targets.");
console.log();
printHeading();
for (const measure of options.measures) await run(measure);
console.log(
  `\n${tally.missed} missed, ${tally.failed} failed to run.${browser ? ` Chromium ${browser.version()}.` : ""}`,
);
await browser?.close();
process.exit(tally.failed > 0 ? 1 : 0);

async function run({ file, number, name }) {
  const cleanups = [];
  let title = name;
  try {
    const module = await import(`./measures/${file}`);
    title = module.title;
    await module.measure(benchFor(number, cleanups));
  } catch (error) {
    tally.failed++;
    printFailure(number, title);
    console.error(error);
  }
  await Promise.allSettled(cleanups.map((cleanup) => cleanup()));
}

/** What a measure is given. Its servers and pages are closed when it ends. */
function benchFor(number, cleanups) {
  const folder = (name) => fs.mkdtempSync(path.join(scratch, `${name}-`));
  return {
    quick: options.quick,
    folder,
    workspace: (sizes) => writeWorkspace(folder("workspace"), sizes),
    worked: (tasks, more) =>
      workedIn(options.keep ?? scratch, {
        tasks: sizeOf(options, tasks),
        ...(options.quick && { files: 200 }),
        ...more,
      }),
    report(row) {
      if (printRow(number, row)) tally.missed++;
    },
    async serve(workspace) {
      const server = await holdpoint.serve(workspace);
      cleanups.push(server.stop);
      return server;
    },
    async page() {
      if (!browser?.isConnected()) browser = await chromium.launch({ executablePath: findTestBrowser() });
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
      cleanups.push(() => context.close());
      return context.newPage();
    },
  };
}

function readOptions() {
  const flag = { type: "boolean", default: false };
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { quick: flag, "no-build": flag, keep: { type: "string" }, help: flag },
    });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const measures = positionals.length > 0 ? positionals.map(measureNamed) : MEASURES;
    return { measures, quick: values.quick, keep: values.keep, build: !values["no-build"] };
  } catch (error) {
    return refuse(error.message);
  }
}

function measureNamed(word) {
  const measure = MEASURES.find(({ number, name }) => number === Number(word) || name === word);
  if (!measure) throw new Error(`There is no measure "${word}".`);
  return measure;
}

function refuse(message) {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}
