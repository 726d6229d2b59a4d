// Works one task for real, and returns the records that it leaves.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { DESCRIPTION } from "./content.mjs";
import { command } from "./holdpoint.mjs";
import { commitAll, createRepository, ENV } from "./repository.mjs";

/** Holds the DEV seat now. The finished tasks were other agents'. */
export const AGENT = "dev-1";
export const SETTINGS = 'sessions: true\nchecks: { tests: "node --test test/0/0.test.js" }\n';

const FOLDERS = 100;

export function run(folder, args, { agent, input, mayFail } = {}) {
  const [program, ...words] = command(...args);
  const env = { ...ENV, HOLDPOINT_AGENT: agent };
  try {
    return execFileSync(program, words, {
      cwd: folder,
      env,
      input,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 2 ** 30,
    });
  } catch (error) {
    if (!mayFail) throw error;
    return error.stdout;
  }
}

/** A module and its tests, after so many tasks have worked on it. */
export function moduleFiles(module, step) {
  const name = `${module % FOLDERS}/${module}`;
  const steps = Array.from({ length: step + 1 }, (_, each) => each);
  const head = `const { ok } = require("node:assert");\nconst it = require("node:test");\n`;
  const usual = `const own = require("../../src/${name}.js");\nfor (let n = 0; n < 20; n++) it("loads " + n, () => ok(own));\n`;
  return {
    [`src/${name}.js`]: steps.map((each) => `exports.step${each} = ${module + 1};\n`).join(""),
    [`test/${name}.test.js`]:
      head + usual + steps.map((each) => `it("has ${each}", () => ok(own.step${each}));\n`).join(""),
  };
}

export function writeFiles(folder, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
}

/** A written task, from its dispatch to its acceptance, or a prompt's, until it is retired. */
export function workSample(target, origin) {
  createRepository(target);
  const folder = fs.realpathSync(target);
  writeFiles(folder, { "holdpoint.yaml": SETTINGS, ...moduleFiles(0, 0) });
  run(folder, ["init", "--yes"]);
  const base = commitAll(folder, "Start");
  run(folder, ["seat", "assign", "DEV", AGENT]);
  (origin === "session" ? workPrompt : workWrittenTask)(folder);

  const read = (file) => fs.readFileSync(path.join(folder, file), "utf8");
  const places = [
    "fcop/_lifecycle/active",
    "fcop/_lifecycle/done",
    "fcop/reports",
    "fcop/reviews",
    ".holdpoint/output",
  ];
  const files = places.flatMap((place) =>
    fs.readdirSync(path.join(folder, place)).map((name) => [`${place}/${name}`, read(`${place}/${name}`)]),
  );
  const lines = read(".holdpoint/ledger.jsonl").trim().split("\n");
  const entries = lines.map((line) => JSON.parse(line)).filter(({ task }) => task);
  const [commit] = entries.find(({ type }) => type === "report").commits;
  fs.rmSync(folder, { recursive: true });
  return { folder, base, commit, text: JSON.stringify({ files, entries }), times: entries.map(({ at }) => at) };
}

function workWrittenTask(folder) {
  run(folder, ["task", "new", "--to", "DEV", "--title", "Finished task", "-m", DESCRIPTION]);
  run(folder, ["task", "claim", "1"], { agent: AGENT });
  writeFiles(folder, moduleFiles(0, 1));
  commitAll(folder, "Add a step");
  run(folder, ["check", "1"], { agent: AGENT });
  run(folder, ["report", "1", "-m", "Added the step, with a test.", "--commit", "HEAD"], { agent: AGENT });
  run(folder, ["accept", "1"]);
}

function workPrompt(folder) {
  const tell = (name, fields) => {
    const input = JSON.stringify({ session_id: AGENT, cwd: folder, hook_event_name: name, ...fields });
    run(folder, ["hook", "claude"], { agent: AGENT, input });
  };
  tell("UserPromptSubmit", { prompt: `Finished task\n\n${DESCRIPTION}` });
  for (const [file, content] of Object.entries(moduleFiles(0, 1))) {
    const call = { tool_name: "Write", tool_use_id: file, tool_input: { file_path: `${folder}/${file}`, content } };
    tell("PreToolUse", call);
    writeFiles(folder, { [file]: content });
    tell("PostToolUse", { ...call, tool_response: {} });
  }
  tell("Stop", { last_assistant_message: "Added the step, with a test." });
  tell("SessionEnd");
  commitAll(folder, "Add a step");
  tell("Stop", { last_assistant_message: "Nothing more to do." });
}
