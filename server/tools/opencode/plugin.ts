import { CALL_SECONDS, SERVER_NAME } from "@/server/tools/shared/connector";
import { hookCommand } from "@/server/tools/shared/hooks";
import { INSTRUCTIONS } from "@/server/tools/shared/instructions";
import { serverCommand } from "@/server/tools/shared/servers";

const { command, args } = serverCommand();
const SERVER = { type: "local", command: [command, ...args], timeout: CALL_SECONDS * 1000 };

export const HEADING = "// Written by `holdpoint connect opencode`.";

/** It only passes events on, so that a later Holdpoint needs no new one. */
export const PLUGIN = String.raw`${HEADING}
import { execFile } from "node:child_process";

const HOOK = ${JSON.stringify(hookCommand("opencode"))};
const SERVER = ${JSON.stringify(SERVER)};
const INSTRUCTIONS = ${JSON.stringify(INSTRUCTIONS)};

export const Holdpoint = async ({ client, directory }) => {
  const [parents, greetings, answers, failures] = [new Map(), new Map(), new Map(), new Map()];
  const prompts = new Map();
  const running = new Set();
  const pending = new Set();
  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id);

  function send(hook_event_name, id, fields = {}) {
    const origin = { session_id: rootOf(id), agent_id: parents.has(id) ? id : undefined, cwd: directory };
    const reply = new Promise((resolve) => {
      const hook = execFile("/bin/sh", ["-c", HOOK], { cwd: directory }, (_error, stdout) => resolve(stdout));
      hook.stdin.on("error", () => {}).end(JSON.stringify({ hook_event_name, ...origin, ...fields }));
    })
      .then(JSON.parse)
      .catch(() => ({}));
    pending.add(reply);
    return reply.finally(() => pending.delete(reply));
  }

  async function endTurn(id) {
    if (!answers.has(id)) return;
    const [last_assistant_message, failure] = [answers.get(id), failures.get(id)];
    answers.delete(id);
    const cutShort = failure && (failure === "MessageAbortedError" ? "Interrupt" : "StopFailure");
    const { reason } = await send(parents.has(id) ? "SubagentStop" : (cutShort ?? "Stop"), id, { last_assistant_message });
    if (reason) await client.session.promptAsync({ path: { id }, body: { parts: [{ type: "text", text: reason }] } });
  }

  function ask(event, id, fields) {
    prompts.set(fields.prompt_id, () => send(event, id, { ...fields, answered_at: new Date().toISOString() }));
    return send(event, id, fields);
  }

  const call = (tool_name, tool_use_id, tool_input) => ({ tool_name, tool_use_id, tool_input });
  return {
    async config(config) {
      config.mcp = { ${SERVER_NAME}: SERVER, ...config.mcp };
    },
    async "shell.env"({ sessionID }, { env }) {
      if (sessionID) env.OPENCODE_SESSION_ID = rootOf(sessionID);
    },
    async "chat.message"({ sessionID: id }, { parts }) {
      answers.set(id, "");
      failures.delete(id);
      if (parents.has(id)) return void (await send("SubagentStart", id));
      if (!greetings.has(id)) greetings.set(id, (await send("SessionStart", id)).context);
      const texts = parts.filter(({ type }) => type === "text");
      const { context } = await send("UserPromptSubmit", id, { prompt: texts.map(({ text }) => text).join("\n") });
      if (context && texts[0]) texts[0].text += "\n\n" + context;
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      if (greetings.get(sessionID)) system.push(INSTRUCTIONS + "\n\n" + greetings.get(sessionID));
    },
    async "experimental.text.complete"({ sessionID }, { text }) {
      answers.set(sessionID, text);
    },
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const { decision, reason } = await send("PreToolUse", sessionID, call(tool, callID, args));
      if (decision === "deny") throw new Error(reason);
      running.add(callID);
    },
    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      running.delete(callID);
      const tool_response = { output: result?.output, exit: result?.metadata?.exit };
      const { context } = await send("PostToolUse", sessionID, { ...call(tool, callID, args), tool_response });
      if (context && result?.content) result.content.push({ type: "text", text: context });
      else if (context && result) result.output += "\n\n" + context;
    },
    async event({ event: { type, properties } }) {
      const { sessionID: id, info, part, error } = properties ?? {};
      if (type.startsWith("session.") && info?.parentID) parents.set(info.id, info.parentID);
      if (type === "session.error") failures.set(id, error?.name ?? "Error");
      if (type === "session.idle") await endTurn(id).catch(() => {});
      const { id: prompt_id, permission: tool_name, patterns, questions, requestID } = properties ?? {};
      if (type === "permission.asked")
        await ask("PermissionRequest", id, { prompt_id, tool_name, tool_input: { command: patterns?.join(", ") } });
      if (type === "question.asked") await ask("Notification", id, { prompt_id, message: questions?.[0]?.question });
      if (/^(permission|question)\.(replied|rejected)$/.test(type)) await prompts.get(requestID)?.();
      if (part?.state?.status === "error" && running.delete(part.callID))
        await send("PostToolUseFailure", part.sessionID, call(part.tool, part.callID, part.state.input));
    },
    async dispose() {
      await Promise.all(pending);
      await Promise.all([...greetings.keys()].map((id) => send("SessionEnd", id)));
    },
  };
};
`;
