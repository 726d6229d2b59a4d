import { createStore, type StoreApi } from "zustand";
import type { Client } from "@/components/store/client";
import type { Checked } from "@/lib/checks/run";
import type { Reply } from "@/lib/wire/messages";
import type { TaskDetail } from "@/lib/workspace/views";
import { tailOf } from "./ansi";

const MOST_OUTPUT = 60_000;
const REDRAW_MS = 100;

/** A run of checks that this page began. */
export interface LiveRun {
  fresh: boolean;
  /** The end of what it has printed. */
  output: string;
  cancelled: boolean;
  /** Null while it runs. */
  reply: Reply<Checked> | null;
  cancel: () => void;
}

/** Kept outside the views, so that a run goes on while the reader looks at something else. */
export interface LiveRuns {
  /** By task name. */
  store: StoreApi<Readonly<Record<string, LiveRun | undefined>>>;
  start(task: Pick<TaskDetail, "name" | "path" | "delivered">): Promise<void>;
  dismiss(task: string): void;
}

export function createLiveRuns(client: Client): LiveRuns {
  const store: LiveRuns["store"] = createStore(() => ({}));

  const start: LiveRuns["start"] = async ({ name, path, delivered }) => {
    if (store.getState()[name]?.reply === null) return;
    const stop = new AbortController();
    const fresh = delivered !== null;
    let output = "";
    let redraw: ReturnType<typeof setTimeout> | undefined;

    function show(reply: LiveRun["reply"]): void {
      clearTimeout(redraw);
      redraw = undefined;
      store.setState({ [name]: { fresh, output, reply, cancelled: stop.signal.aborted, cancel } });
    }

    function cancel(): void {
      stop.abort();
      show(null);
    }

    function onProgress(text: string): void {
      output = tailOf(output + text, MOST_OUTPUT);
      redraw ??= setTimeout(() => show(null), REDRAW_MS);
    }

    show(null);
    show(await client.call("check", { task: path, fresh }, { onProgress, signal: stop.signal }));
  };

  return { store, start, dismiss: (task) => store.setState({ [task]: undefined }) };
}
