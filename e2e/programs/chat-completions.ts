import type { Dialect, Move } from "./model";

/** OpenAI's older API, which Copilot CLI and OpenCode both speak. `toCall` gives a tool's name and arguments. */
export function chatCompletions(toCall: (move: Exclude<Move, { kind: "say" }>) => [string, object]): Dialect {
  return {
    route: /\/chat\/completions$/,
    conversation: ({ messages }) => messages,
    events(move, id) {
      const chunk = (delta: object, finish_reason: string | null) => ({
        id,
        object: "chat.completion.chunk",
        model: "m",
        created: 1,
        choices: [{ index: 0, delta, finish_reason }],
      });
      if (move.kind === "say") return [chunk({ role: "assistant", content: move.text }, null), chunk({}, "stop")];
      const [name, input] = toCall(move);
      const call = { index: 0, id, type: "function", function: { name, arguments: JSON.stringify(input) } };
      return [chunk({ role: "assistant", tool_calls: [call] }, null), chunk({}, "tool_calls")];
    },
  };
}
