export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const parseLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Sends payloads as the conversation `dev`, and returns the hook's reply. */
export async function send(project, tool, ...payloads) {
  const common = { session_id: "dev", cwd: project.root };
  const input = jsonLines(payloads.map((payload) => ({ ...common, ...payload })));
  return (await project.json(["hook", tool], { input })).reply;
}

/** What agents did, without what Holdpoint did. */
export async function stream(project, ...kinds) {
  const events = parseLines(await project.sh("holdpoint activity --json --limit 1000"));
  return events.filter(({ tool, kind }) => tool && (kinds.length === 0 || kinds.includes(kind)));
}

/** `dev` holds a task whose contract has the check `npm test`. */
export async function withCheckedTask(project) {
  await project.commit({ "holdpoint.yaml": "checks: { tests: npm test }\n" });
  await project.sh("holdpoint config accept && holdpoint task new --to DEV --title Retries --check tests");
  await project.sh("holdpoint task claim 1", { as: "dev" });
}

export const diagnostics = async (project) => (await project.json(["evidence", "1"])).diagnostics;

export const bash = (event, command, fields = {}) => ({
  hook_event_name: event,
  tool_name: "Bash",
  tool_use_id: "call-1",
  tool_input: { command },
  ...fields,
});

export const claudeRow = (type, uuid, message, fields = {}) => ({
  type,
  uuid,
  sessionId: "dev",
  timestamp: new Date().toISOString(),
  message,
  ...fields,
});
