import { createStore, type StoreApi, useStore } from "zustand";
import type { Reply } from "@/lib/api/messages";
import type { InputOf, ResultOf } from "@/server/commands/table";
import { perClient } from "./client";
import { useClient } from "./context";

/** A landing that this page began. */
export interface LiveLanding {
  /** What it is doing now. */
  step: string;
  /** Null while it runs. */
  reply: Reply<ResultOf<"land">> | null;
  cancel: () => void;
}

interface LandOptions {
  /** Accepts the task first. */
  accept?: InputOf<"accept">;
  remove?: boolean;
  onLanded?: () => void;
}

type Landings = StoreApi<Readonly<Record<string, LiveLanding | undefined>>>;

/** Kept outside the views, so that a landing can still be followed after a look at something else. */
const landingsOf = perClient((): Landings => createStore(() => ({})));

/** `task` is a task's name. */
export function useLiveLanding(task: string): {
  live: LiveLanding | undefined;
  land: (options?: LandOptions) => void;
  dismiss: () => void;
} {
  const client = useClient();
  const store = landingsOf(client);

  async function land({ accept, remove, onLanded }: LandOptions = {}): Promise<void> {
    if (store.getState()[task]?.reply === null) return;
    const stop = new AbortController();
    const show = (step: string, reply: LiveLanding["reply"] = null): void =>
      store.setState({ [task]: { step, reply, cancel: () => stop.abort() } });

    if (accept) {
      show("Accepting");
      const accepted = await client.call("accept", accept);
      if (!accepted.ok) return show("", accepted);
      if (stop.signal.aborted) return dismiss();
    }
    show(remove ? "Removing" : "Landing");
    const reply = await client.call("land", { tasks: [task], remove }, { onProgress: show, signal: stop.signal });
    show("", reply);
    if (reply.ok && reply.result.landings[0]?.state === "landed") onLanded?.();
  }

  function dismiss(): void {
    store.setState({ [task]: undefined });
  }

  return { live: useStore(store, (landings) => landings[task]), land: (options) => void land(options), dismiss };
}
