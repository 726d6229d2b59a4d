import path from "node:path";
import { Activity } from "@/lib/activity/activity";
import type { AgentEvent } from "@/lib/activity/event";
import { redacted } from "@/lib/activity/redact";
import { isReservedName } from "@/lib/base/actor";
import { isFields } from "@/lib/base/fields";
import { largerThan, MAX_LINE_BYTES } from "@/lib/base/limits";
import type { Location } from "@/server/store/locate";
import { type Line, parseJson } from "@/server/system/json-lines";
import { CODING_TOOLS } from "@/server/tools/list";
import type { ReportedEvent } from "@/server/tools/shared/adapter";
import { placed } from "@/server/tools/record";
import { codeflowmuLog } from "@/server/tools/codeflowmu/transcript";
import type { TranscriptFormat, RowReader } from "@/server/tools/shared/transcript-format";
import { UNREAD_LINE } from "./news";

const FORMATS = [...Object.values(CODING_TOOLS).flatMap(({ transcript }) => transcript ?? []), codeflowmuLog];

export function detectTranscriptFormat(lines: readonly Line[]): TranscriptFormat | undefined {
  return FORMATS.find((format) => lines.slice(0, 50).some(({ value }) => isFields(value) && format.recognises(value)));
}

export function liveFormat(tool: string | null): TranscriptFormat | undefined {
  return FORMATS.find((format) => format.tool === tool && !format.importOnly);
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
  readonly #resolveAgent: (named: string | undefined) => string | undefined;
  #latest: AgentEvent | undefined;

  constructor(
    file: string,
    format: TranscriptFormat,
    location: Location,
    resolveAgent: (named?: string) => string | undefined,
  ) {
    this.#name = path.basename(file);
    this.#tool = format.tool;
    this.#read = format.open(file);
    this.#location = location;
    this.#resolveAgent = resolveAgent;
  }

  /** Returns the events that these lines began or changed, as they now stand. An unreadable line leaves a note. */
  take(lines: readonly Line[]): AgentEvent[] {
    const changed = new Map<string, AgentEvent>();
    for (const line of lines) {
      for (const told of this.#toEvents(line)) {
        const agent = this.#resolveAgent(told.agent);
        if (!agent || isReservedName(agent) || !told.id || Number.isNaN(Date.parse(told.at ?? ""))) continue;
        const event = placed({ ...told, tool: this.#tool, transcribed: true }, agent, this.#location);
        this.#latest = event;
        changed.set(`${agent} ${event.id}`, this.activity.apply(redacted(event)));
      }
    }
    return [...changed.values()];
  }

  #toEvents({ value, number }: Line): ReportedEvent[] {
    if (value !== undefined) return isFields(value) ? this.#read(value, number) : [];
    // Such a line tells neither its agent nor its time, so the note follows the event before it.
    const { agent, at = new Date().toISOString() } = this.#latest ?? {};
    const text = `Line ${number} of ${this.#name} is ${largerThan(MAX_LINE_BYTES)} or is not JSON, and was skipped.`;
    return [{ id: `unread:${this.#name}:${number}`, agent, at, kind: "tool", name: UNREAD_LINE, text }];
  }
}
