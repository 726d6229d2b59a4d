import { useEffect, useRef, useState } from "react";
import type { RefusalData } from "@/lib/base/refusal";
import type { CommandName, InputOf, ResultOf } from "@/server/commands/table";
import { useClient, useFeed } from "./context";
import { useMoment } from "./moment";

export interface Answer<Result> {
  /** The latest result. It stays while a newer one is on its way, or was refused. */
  result: Result | null;
  refusal: RefusalData | null;
}

const OUT_OF_REACH: Answer<never> = {
  result: null,
  refusal: { code: "failed", message: "The details cannot be read until the connection is back." },
};

/** Reads through a command, and again when its input, `revision` or the moment changes, or the link comes back. */
export function useQuery<Name extends CommandName>(
  command: Name,
  input: InputOf<Name>,
  revision: string,
): Answer<ResultOf<Name>> {
  const client = useClient();
  const live = useFeed((feed) => feed.link === "live");
  const moment = useMoment();
  const [answer, setAnswer] = useState<Answer<ResultOf<Name>>>({ result: null, refusal: null });
  const turns = useRef({ asked: 0, shown: 0 });
  const question = JSON.stringify(input);

  useEffect(() => {
    if (!live) return;
    const turn = ++turns.current.asked;
    void client.call(command, JSON.parse(question) as InputOf<Name>).then((reply) => {
      // Only overtaken replies are dropped, so a task that changes all the time still gets shown.
      if (turn < turns.current.shown) return;
      turns.current.shown = turn;
      setAnswer(({ result }) =>
        reply.ok ? { result: reply.result, refusal: null } : { result, refusal: reply.error },
      );
    });
  }, [client, command, question, revision, live, moment]);

  return live || answer.result !== null ? answer : OUT_OF_REACH;
}
