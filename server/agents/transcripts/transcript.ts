import path from "node:path";
import { Activity } from "@/lib/activity/activity";
import type { AgentEvent } from "@/lib/activity/event";
import { redacted } from "@/lib/activity/redact";
import { isFields } from "@/lib/fcop/fields";
import { largerThan, MOST_LINE_BYTES } from "@/lib/limits";
import { isReservedName } from "@/lib/seats/seat";
import type { ReportedEvent } from "@/server/agents/adapter";
import { placed } from "@/server/agents/record";
import { type Line, parseJson } from "@/server/store/json-lines";
import type { Location } from "@/server/store/locate";
import { claudeTranscript } from "./claude";
import { codeflowmuLog } from "./codeflowmu";
import { codexRollout } from "./codex";
import { cursorTranscript } from "./cursor";
import type { Format, RowReader } from "./format";
import { geminiChat } from "./gemini";
import { UNREAD_LINE } from "./news";

const FORMATS = [claudeTranscript, codexRollout, geminiChat, cursorTranscript, codeflowmuLog];

export function formatOf(lines: readonly Line[]): Format | undefined {
  return FORMATS.find((format) => lines.slice(0, 50).some(({ value }) => isFields(value) && format.recognises(value)));
}

/** Cursor's transcripts have no times, and its hooks tell all that they do. */
export function liveFormatOf(tool: string | null): Format | undefined {
  return FORMATS.find((format) => format.tool === tool && format !== cursorTranscript);
}

export function jsonLinesIn(text: string): Line[] {
  return text.split("\n").flatMap((line, index) => (line.trim() ? { number: index + 1, value: parseJson(line) } : []));
}

/** What one file tells, as far as it has been read. Nothing in it is set against today's files or commits. */
export class Transcript {
  readonly activity = new Activity();
  readonly #name: string;
  readonly #tool: string;
  readonly #read: RowReader;
  readonly #location: Location;
  readonly #agentOf: (named: string | undefined) => string | undefined;
  #latest: AgentEvent | undefined;

  constructor(file: string, format: Format, location: Location, agentOf: (named?: string) => string | undefined) {
    this.#name = path.basename(file);
    this.#tool = format.tool;
    this.#read = format.open(file);
    this.#location = location;
    this.#agentOf = agentOf;
  }

  /** Returns the events that these lines began or changed, as they now stand. An unreadable line leaves a note. */
  take(lines: readonly Line[]): AgentEvent[] {
    const changed = new Map<string, AgentEvent>();
    for (const line of lines) {
      for (const told of this.#eventsOf(line)) {
        const agent = this.#agentOf(told.agent);
        if (!agent || isReservedName(agent) || !told.id || Number.isNaN(Date.parse(told.at ?? ""))) continue;
        const event = placed({ ...told, tool: this.#tool, transcribed: true }, agent, this.#location);
        this.#latest = event;
        changed.set(`${agent} ${event.id}`, this.activity.apply(redacted(event)));
      }
    }
    return [...changed.values()];
  }

  #eventsOf({ value, number }: Line): ReportedEvent[] {
    if (value !== undefined) return isFields(value) ? this.#read(value, number) : [];
    // Such a line tells neither its agent nor its time, so the note follows the event before it.
    const { agent, at = new Date().toISOString() } = this.#latest ?? {};
    const text = `Line ${number} of ${this.#name} is ${largerThan(MOST_LINE_BYTES)} or is not JSON, and was skipped.`;
    return [{ id: `unread:${this.#name}:${number}`, agent, at, kind: "tool", name: UNREAD_LINE, text }];
  }
}
