import colors from "picocolors";
import type { Exit, StreamEvent } from "@/lib/activity/event";
import { clipped, oneLine } from "@/lib/text/words";
import { localTime } from "./layout";

/** In fixed columns, since a followed stream is printed in pieces. */
export function renderActivity(events: StreamEvent[]): string {
  if (events.length === 0) return "No activity yet.";
  return events
    .map((event) => {
      const sub = event.subagent ? " › sub" : "";
      const who = (clipped(event.seat ?? event.agent, 14 - sub.length) + sub).padEnd(14);
      return `${colors.dim(localTime(event.at))}  ${who}  ${colors.dim(event.kind.padEnd(14))}  ${detailOf(event)}`.trimEnd();
    })
    .join("\n");
}

export function renderExit(exit: Exit): string {
  if (exit.kind === "code") return (exit.code === 0 ? colors.green : colors.red)(`exit ${exit.code}`);
  if (exit.kind === "failed") return colors.red("failed");
  return colors.yellow(exit.kind === "unknown" ? "? no exit status" : exit.kind.replace("_", " "));
}

function detailOf(event: StreamEvent): string {
  const brief = (text = ""): string => clipped(oneLine(text), 160);
  switch (event.kind) {
    case "shell":
      return `${brief(event.command)}  ${renderExit(event.exit)}`;
    case "read":
    case "edit":
      return brief(event.path);
    case "tool":
      return brief(`${event.name} ${event.text ?? ""}`);
    case "usage":
      return `${event.inputTokens ?? "unknown"} tokens in, ${event.outputTokens ?? "unknown"} out`;
    case "subagent_end":
    case "turn_end":
      return event.text ? `“${brief(event.text)}”  ${colors.dim("a claim, not a result")}` : "";
    default:
      return "text" in event ? brief(event.text) : "";
  }
}
