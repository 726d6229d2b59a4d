import type { Exit } from "@/lib/activity/event";
import { hashValue } from "@/lib/base/digest";
import type { Fields } from "@/lib/base/fields";
import type { ReportedEvent } from "@/server/tools/shared/adapter";
import { asExit, asFields, asObjects, asNumber, asString, contentText, toolEvent } from "@/server/tools/shared/payload";
import type { TranscriptFormat } from "@/server/tools/shared/transcript-format";

type Said = { id: string; kind: "message" | "reasoning"; text: string };

/** Its runtime, thinking and action logs. Lines have no ids, and migration copies them, so their content names them. */
export const codeflowmuLog: TranscriptFormat = {
  tool: "codeflowmu",
  recognises: (row) => typeof row.event_type === "string" && typeof row.at === "string",
  open() {
    /** By session: the text that is still arriving in fragments, and the calls that have not ended. */
    const saying = new Map<string, Said>();
    const running = new Map<string, Map<unknown, ReportedEvent>>();

    const toEvents = (row: Fields, session: string): ReportedEvent[] => {
      const raw = asFields(asFields(row.payload).raw);
      const before = saying.get(session);
      saying.delete(session);
      switch (row.event_type) {
        case "runtime.session_started":
          return [{ id: `${session}:start`, kind: "session_start" }];
        case "runtime.session_ended":
        case "runtime.session_cancelled": {
          const unended = [...(running.get(session)?.values() ?? [])];
          running.delete(session);
          return [...unended, { id: `${session}:end`, kind: "session_end" }];
        }
        case "sdk.thinking":
        case "sdk.assistant": {
          const kind = row.event_type === "sdk.thinking" ? "reasoning" : "message";
          const text = contentText(raw.text ?? asFields(raw.message).content);
          const id = hashValue([session, row.at, text]).slice(0, 16);
          const said: Said = before?.kind === kind ? { ...before, text: before.text + text } : { id, kind, text };
          saying.set(session, said);
          return said.text ? [said] : [];
        }
        case "sdk.tool_call": {
          const events = callEvents(`${session}:${contentText(raw.call_id)}`, raw);
          const calls = running.get(session) ?? new Map<unknown, ReportedEvent>();
          running.set(session, calls);
          const [call] = events;
          if (call?.kind === "shell" && call.exit.kind === "running")
            calls.set(call.id, { ...call, exit: { kind: "unknown" } });
          else calls.delete(call?.id);
          return events;
        }
        case "sdk.result": {
          const usage = asFields(raw.usage);
          const inputTokens = asNumber(usage.inputTokens ?? usage.input_tokens);
          const outputTokens = asNumber(usage.outputTokens ?? usage.output_tokens);
          const id = `${session}:usage:${asString(raw.id) ?? contentText(row.at)}`;
          return (inputTokens ?? outputTokens) ? [{ id, kind: "usage", inputTokens, outputTokens }] : [];
        }
        case "command.run": {
          // This log writes 0 or 1 where it found no status.
          const exit = asExit(row.exit_code === 0 || row.exit_code === 1 ? null : row.exit_code);
          const id = `${session}:${asString(row.call_id) ?? hashValue(row).slice(0, 16)}`;
          return [{ id, kind: "shell", command: contentText(row.command), exit }];
        }
        default:
          return [];
      }
    };

    return (row) => {
      const origin = { agent: asString(row.agent_id), at: asString(row.at) };
      return toEvents(row, contentText(row.session_id)).map((event) => ({ ...origin, ...event }));
    };
  },
};

function callEvents(id: string, raw: Fields): ReportedEvent[] {
  const [name, args, result] = [contentText(raw.name ?? raw.type), asFields(raw.args), asFields(raw.result)];
  const value = asFields(result.value);
  const isRunning = raw.status === "running";
  if (name === "shell") {
    const error = result.error ? (asString(result.error) ?? JSON.stringify(result.error)) : undefined;
    const output = [value.stdout, value.stderr, error].flatMap((text) => asString(text) ?? []).join("\n");
    const exit: Exit = isRunning ? { kind: "running" } : shellExit(raw, result, value, error);
    const [command, cwd] = [contentText(args.command), asString(args.workingDirectory)];
    return [{ id, kind: "shell", command, exit, output, cwd, durationMs: asNumber(value.executionTime) }];
  }
  if (name === "task") {
    const start: ReportedEvent = { id, kind: "subagent_start", text: contentText(args.description ?? args.prompt) };
    const steps = asObjects(value.conversationSteps);
    const calls = callsWithin(steps).flatMap((call, index) => callEvents(`${id}:${index}`, call));
    const text = steps.map((step) => contentText(asFields(step.message).text ?? step.text)).findLast(Boolean) ?? "";
    const end: ReportedEvent = { id: `${id}:end`, kind: "subagent_end", text, status: asString(raw.status) };
    const events = [start, ...calls, ...(isRunning || value.isBackground ? [] : [end])];
    return events.map((event) => ({ subagent: id, ...event }));
  }
  const path = asString(args.path)?.replaceAll("\\", "/");
  if (!path || !["read", "write", "edit", "delete"].includes(name))
    return [{ id, ...toolEvent(name, raw.args, isRunning) }];
  const hasHappened = !isRunning && raw.status !== "error" && result.status !== "error";
  return hasHappened ? [{ id, kind: name === "read" ? "read" : "edit", path }] : [];
}

/** That the call completed, and that the tool gave a result, say nothing of the command. */
function shellExit(raw: Fields, result: Fields, value: Fields, error = ""): Exit {
  if (error.includes("returned no exit status")) return { kind: "unknown" };
  if (value.signal) return { kind: "killed" };
  return asExit(value.exitCode ?? result.exitCode ?? result.exit_code ?? raw.exitCode ?? raw.exit_code);
}

/** A sub-agent's steps have no fixed shape, so its calls are looked for at every depth. */
function callsWithin(value: unknown): Fields[] {
  if (typeof value !== "object" || value === null) return [];
  const fields = asFields(value);
  return fields.args && asString(fields.name ?? fields.type) ? [fields] : Object.values(value).flatMap(callsWithin);
}
