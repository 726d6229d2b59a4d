import colors from "picocolors";
import stringWidth from "fast-string-width";
import { eventBreaches, wasStopped } from "@/lib/activity/breaches";
import type { Exit, StreamEvent } from "@/lib/activity/event";
import { clipped, oneLine } from "@/lib/base/words";
import { renderGuardDecision } from "./guard";
import { localTime, wrapped } from "./layout";
import { cut, terminalWidth } from "./width";

const DETAIL_COLUMN = 53;

const REASON_COLUMN = 21;

const MIN_DETAIL = 18;

const CLAIM = "a claim, not a result";

/** In fixed columns, since a followed stream is printed in pieces. */
export function renderActivity(events: StreamEvent[]): string {
  if (events.length === 0) return "No activity to show.";
  return events
    .map((event) => {
      const sub = event.subagent ? " › sub" : "";
      const who = cut(oneLine(event.seat ?? event.agent), 14 - sub.length) + sub;
      const verdict = event.guard ? `  ${renderGuardDecision(event.guard)}` : "";
      const line = `${colors.dim(localTime(event.at))}  ${who}${" ".repeat(14 - stringWidth(who))}  ${colors.dim(event.kind.padEnd(14))}  ${eventDetail(event, stringWidth(verdict))}${verdict}`;
      const reasons = eventBreaches(event).map(({ reason }) => colors.dim(wrapped(reason, REASON_COLUMN)));
      return [line.trimEnd(), ...reasons].join("\n");
    })
    .join("\n");
}

export function renderExit(exit: Exit): string {
  if (exit.kind === "code") return (exit.code === 0 ? colors.green : colors.red)(`exit ${exit.code}`);
  if (exit.kind === "failed") return colors.red("failed");
  return colors.yellow(exit.kind === "unknown" ? "? no exit status" : exit.kind.replace("_", " "));
}

function eventDetail(event: StreamEvent, verdictWidth: number): string {
  // What follows the text, such as a command's exit, must stay in sight.
  const brief = (text = "", after = 0): string =>
    cut(clipped(oneLine(text), 160), Math.max(MIN_DETAIL, terminalWidth() - DETAIL_COLUMN - after - verdictWidth));
  switch (event.kind) {
    case "shell":
      if (wasStopped(event)) return brief(event.command);
      return `${brief(event.command, stringWidth(renderExit(event.exit)) + 2)}  ${renderExit(event.exit)}`;
    case "read":
    case "edit":
      return brief(event.path);
    case "tool":
      return brief(`${event.name} ${event.text ?? ""}`);
    case "usage":
      return `${event.inputTokens ?? "unknown"} tokens in, ${event.outputTokens ?? "unknown"} out`;
    case "subagent_end":
    case "turn_end":
      return event.text ? `“${brief(event.text, CLAIM.length + 4)}”  ${colors.dim(CLAIM)}` : "";
    default:
      return "text" in event ? brief(event.text) : "";
  }
}
