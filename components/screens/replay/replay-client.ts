import { createStore } from "zustand";
import type { Client, Feed } from "@/components/store/client";
import { answerFrom } from "@/lib/commands/replay-answers";
import type { Past } from "@/lib/history/replay/replay";

export interface ReplayClient extends Client {
  show: (past: Past) => void;
}

/** Gives the ordinary panels a past moment in place of the server. */
export function createReplayClient(first: Past): ReplayClient {
  let past = first;
  const toFeed = ({ recording, state }: Past): Feed => ({
    link: "live",
    snapshot: { workspace: recording.info.name, seq: 0, state },
  });
  const feed = createStore(() => toFeed(first));
  return {
    feed,
    open: () => () => undefined,
    call: (command, input) => Promise.resolve(answerFrom(past, command, input)),
    show(next) {
      past = next;
      feed.setState(toFeed(next));
    },
  };
}
