import path from "node:path";
import type { AgentEvent } from "@/lib/activity/event";
import { MAX_LINE_BYTES } from "@/lib/base/limits";
import { errorMessage } from "@/lib/base/words";
import type { Project } from "@/server/store/project";
import { entriesIn } from "@/server/system/files";
import { LineTail } from "@/server/system/json-lines";
import { codeflowmuLog } from "@/server/tools/codeflowmu/transcript";
import type { TranscriptFormat } from "@/server/tools/shared/transcript-format";
import { isNarration, newsIn } from "@/server/tools/transcripts/news";
import { liveFormat, Transcript } from "@/server/tools/transcripts/transcript";

const LOG_FOLDERS = ["runtime", "thinking", "thinking/task", "thinking/chat"].map((name) => `fcop/logs/${name}`);
const LOG_NAME = /^(runtime-events|thinking)(-\d{8})?\.jsonl$/;
const LOG_DAYS = 2;

interface FollowedTranscript {
  file: string;
  format: TranscriptFormat;
  /** Whose transcript it is. A log names its agents line by line. */
  agent?: string;
}

/** Follows live agents' transcripts and CodeFlowMu's logs. What it finds is shown, and never stored. */
export class LiveTranscripts {
  readonly #project: Project;
  /** Null for a file that could not be read, which is said once. */
  readonly #followed = new Map<string, { tail: LineTail; transcript: Transcript } | null>();

  constructor(project: Project) {
    this.#project = project;
  }

  poll(): void {
    const sources = [...this.#transcripts(), ...this.#logs()];
    for (const file of this.#followed.keys())
      if (!sources.some((source) => source.file === file)) this.#followed.delete(file);
    for (const source of sources) {
      try {
        const events = this.#readNew(source);
        if (events.length > 0) this.#project.follow(events);
      } catch (error) {
        this.#followed.set(source.file, null);
        console.error(`Cannot follow ${source.file}: ${errorMessage(error)}`);
      }
    }
  }

  #readNew({ file, format, agent }: FollowedTranscript): AgentEvent[] {
    const { root, workspace } = this.#project;
    if (!this.#followed.has(file)) {
      const resolveAgent = (named?: string): string | undefined =>
        agent ?? (named && workspace.ledger.resolveAgent(named));
      const transcript = new Transcript(file, format, { root, worktree: root, cwd: root }, resolveAgent);
      this.#followed.set(file, { tail: new LineTail(file, MAX_LINE_BYTES), transcript });
    }
    const followed = this.#followed.get(file);
    if (!followed?.transcript.take(followed.tail.read().lines).length) return [];
    const told = followed.transcript.activity;
    // What was dropped from memory is not news.
    const news = newsIn(told, workspace.activity).filter(
      (event) => event.at > workspace.activity.droppedUntil(event.agent),
    );
    if (!agent) return news;
    // The latest message may be the turn's last, which the stop hook is about to report.
    const latest = told.by(agent).findLast(({ kind }) => kind !== "usage");
    const since = workspace.activity.by(agent)[0]?.at ?? "";
    const narration = news.filter(
      (event) => isNarration(event) && event.at >= since && (event !== latest || event.kind !== "message"),
    );
    // No hook follows a dismissed prompt, or an interruption between calls.
    if (latest?.kind !== "turn_end" || latest.status !== "interrupted" || !news.includes(latest)) return narration;
    return [
      ...narration,
      { kind: "idle", id: `idle:${latest.id}`, at: latest.at, agent, tool: latest.tool, transcribed: true },
    ];
  }

  #transcripts(): FollowedTranscript[] {
    const { ledger, activity } = this.#project.workspace;
    const starts = new Map(ledger.starts.map((start) => [start.agent, start]));
    return [...starts.values()].flatMap(({ agent: named, tool, transcript: file }) => {
      const agent = ledger.resolveAgent(named);
      const format = liveFormat(tool);
      const last = activity.by(agent).findLast(({ transcribed }) => !transcribed);
      return file && format && last && last.kind !== "session_end" ? [{ file, format, agent }] : [];
    });
  }

  #logs(): FollowedTranscript[] {
    return LOG_FOLDERS.flatMap((name) => {
      const folder = path.join(this.#project.root, name);
      const names = entriesIn(folder).flatMap((entry) =>
        entry.isFile() && LOG_NAME.test(entry.name) ? entry.name : [],
      );
      // The one with no date is the oldest.
      const latest = names.sort((a, b) => a.length - b.length || a.localeCompare(b)).slice(-LOG_DAYS);
      return latest.map((log) => ({ file: path.join(folder, log), format: codeflowmuLog }));
    });
  }
}
