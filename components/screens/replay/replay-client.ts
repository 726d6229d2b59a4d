import { createStore } from "zustand";
import type { Client, Feed } from "@/components/store/client";
import type { Reply } from "@/lib/api/messages";
import { answerFrom, type PAST_ANSWERS } from "@/lib/api/replay-answers";
import type { Past } from "@/lib/history/replay/replay";
import type { CommandName, InputOf, ResultOf } from "@/server/commands/table";

type Answers = { [Name in CommandName]?: (input: InputOf<Name>, past: Past) => ResultOf<Name> };
/** Stops compiling when an answer from the past no longer fits its command. */
type PastReply<Name extends CommandName> = typeof PAST_ANSWERS extends Answers ? Reply<ResultOf<Name>> : unknown;

export interface ReplayClient extends Client {
  show: (past: Past) => void;
}

/** What a hash names is the same at every moment. */
function isTimeless(command: CommandName, input: object): boolean {
  return command === "task blob" || (command === "task change" && "to" in input && input.to !== undefined);
}

/** Gives the ordinary panels a past moment in place of the server. The `live` client, if any, reads diffs from git. */
export function createReplayClient(first: Past, live: Client | null): ReplayClient {
  let past = first;
  const toFeed = ({ recording, state }: Past): Feed => ({
    link: "live",
    snapshot: { workspace: recording.info.name, seq: 0, state },
  });
  const feed = createStore(() => toFeed(first));
  return {
    feed,
    open: () => () => undefined,
    call: (command, input) =>
      live && isTimeless(command, input)
        ? live.call(command, input)
        : Promise.resolve(answerFrom(past, command, input) as PastReply<typeof command>),
    show(next) {
      past = next;
      feed.setState(toFeed(next));
    },
  };
}
