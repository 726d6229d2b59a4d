import { createStore, type StoreApi, useStore } from "zustand";
import type { Reply } from "@/lib/api/messages";
import type { Checked } from "@/lib/evidence/checks/run";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { type Client, perClient } from "./client";
import { useClient } from "./context";

const MAX_OUTPUT_LENGTH = 60_000;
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

function createLiveRuns(client: Client): LiveRuns {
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
      output = outputTail(output + text, MAX_OUTPUT_LENGTH);
      redraw ??= setTimeout(() => show(null), REDRAW_MS);
    }

    show(null);
    show(await client.call("check", { task: path, fresh }, { onProgress, signal: stop.signal }));
  };

  return { store, start, dismiss: (task) => store.setState({ [task]: undefined }) };
}

const runsOf = perClient(createLiveRuns);

export function useLiveRuns(): LiveRuns {
  return runsOf(useClient());
}

/** `task` is a task's name. */
export function useLiveRun(task: string): LiveRun | undefined {
  return useStore(useLiveRuns().store, (runs) => runs[task]);
}

/** The last `most` characters or fewer, from the start of a line where there is one. */
export function outputTail(output: string, most: number): string {
  if (output.length <= most) return output;
  const tail = output.slice(-most);
  return tail.slice(tail.slice(0, -1).indexOf("\n") + 1);
}
