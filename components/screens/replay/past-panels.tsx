import { memo, useLayoutEffect, useMemo, useState, type ReactNode } from "react";
import { MainScreen } from "@/components/screens/main/main-screen";
import { ClientProvider } from "@/components/store/client-provider";
import { MomentContext } from "@/components/store/moment";
import type { Replay } from "@/lib/replay/replay";
import { createReplayClient } from "./replay-client";

/** The live page's own panels, as they stood at `at`. */
export const PastPanels = memo(function PastPanels({ replay, at }: { replay: Replay; at: string }): ReactNode {
  const past = useMemo(() => replay.at(at), [replay, at]);
  const [client] = useState(() => createReplayClient(past));
  useLayoutEffect(() => client.show(past), [client, past]);
  return (
    <ClientProvider client={client}>
      <MomentContext value={at}>
        <MainScreen />
      </MomentContext>
    </ClientProvider>
  );
});
