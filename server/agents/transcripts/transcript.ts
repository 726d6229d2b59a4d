import { Activity } from "@/lib/activity/activity";
import type { AgentEvent } from "@/lib/activity/event";
import { redacted } from "@/lib/activity/redact";
import { isFields } from "@/lib/fcop/fields";
import { isReservedName } from "@/lib/seats/seat";
import { placed } from "@/server/agents/record";
import { type Line, parseJson } from "@/server/store/json-lines";
import type { Location } from "@/server/store/locate";
import { claudeTranscript } from "./claude";
import { codeflowmuLog } from "./codeflowmu";
import { codexRollout } from "./codex";
import { cursorTranscript } from "./cursor";
import type { Format, RowReader } from "./format";
import { geminiChat } from "./gemini";

const FORMATS = [claudeTranscript, codexRollout, geminiChat, cursorTranscript, codeflowmuLog];

export function formatOf(lines: readonly Line[]): Format | undefined {
  return FORMATS.find((format) => lines.slice(0, 50).some(({ value }) => isFields(value) && format.recognises(value)));
}

/** Cursor's transcripts have no times, and its hooks tell all that they do. */
export function liveFormatOf(tool: string | null): Format | undefined {
  return FORMATS.find((format) => format.tool === tool && format !== cursorTranscript);
}

export function linesOf(text: string): Line[] {
  return text.split("\n").flatMap((line, index) => (line.trim() ? { number: index + 1, value: parseJson(line) } : []));
}

/** What one file tells, as far as it has been read. Nothing in it is set against today's files or commits. */
export class Transcript {
  readonly activity = new Activity();
  readonly #tool: string;
  readonly #read: RowReader;
  readonly #location: Location;
  readonly #agentOf: (named: string | undefined) => string | undefined;

  constructor(file: string, format: Format, location: Location, agentOf: (named?: string) => string | undefined) {
    this.#tool = format.tool;
    this.#read = format.open(file);
    this.#location = location;
    this.#agentOf = agentOf;
  }

  /** Returns the events that these lines began or changed, as they now stand. */
  take(lines: readonly Line[]): AgentEvent[] {
    const changed = new Map<string, AgentEvent>();
    for (const { value, number } of lines) {
      for (const told of isFields(value) ? this.#read(value, number) : []) {
        const agent = this.#agentOf(told.agent);
        if (!agent || isReservedName(agent) || !told.id || Number.isNaN(Date.parse(told.at ?? ""))) continue;
        const event = placed({ ...told, tool: this.#tool, transcribed: true }, agent, this.#location);
        changed.set(`${agent} ${event.id}`, this.activity.apply(redacted(event)));
      }
    }
    return [...changed.values()];
  }
}
