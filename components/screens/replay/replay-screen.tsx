import { History } from "lucide-react";
import { lazy, useEffect, useState, type ReactNode } from "react";
import { ExportButton } from "@/components/parts/export-button";
import { useParameter } from "@/components/store/address";
import { useClient, useFeed } from "@/components/store/context";
import { RefusalNote } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Waiting } from "@/components/ui/screen";
import type { Reply } from "@/lib/api/messages";
import type { Recording } from "@/lib/history/replay/recording";
import { type ReplaySpan, SpanPicker } from "./span-picker";

/** It brings the whole engine into the page, so it loads only once the server has sent a recording. */
const ReplayPlayer = lazy(async () => ({ default: (await import("./replay-player")).ReplayPlayer }));

/** The Replay view of a live page: it asks for the span in the address, and again after an outage that kept it away. */
export function ReplayScreen(): ReactNode {
  const since = useParameter("since") ?? undefined;
  const until = useParameter("until") ?? undefined;
  return <SpanReplay key={`${since} ${until}`} since={since} until={until} />;
}

function SpanReplay({ since, until }: ReplaySpan): ReactNode {
  const client = useClient();
  const [reply, setReply] = useState<Reply<Recording> | null>(null);
  const isDue = useFeed(({ link }) => link === "live") && !reply?.ok;
  const isOffline = useFeed(({ link }) => link === "lost");
  useEffect(() => {
    if (isDue) void client.call("recording", { since, until }).then(setReply);
  }, [client, since, until, isDue]);

  const picker = <SpanPicker since={since} until={until} />;
  if (!reply) return <Waiting>{isOffline ? "Waiting for the connection…" : "Reading the record…"}</Waiting>;
  if (!reply.ok || reply.result.from === reply.result.to) {
    return (
      <EmptyState icon={History} title="Nothing to replay">
        {reply.ok ? <p>Nothing is recorded for this span.</p> : <RefusalNote refusal={reply.error} />}
        {picker}
      </EmptyState>
    );
  }
  return (
    <ReplayPlayer recording={reply.result}>
      {picker}
      <ExportButton size="small" scope={{ since, until }} title="Download this span as an evidence package">
        Export span
      </ExportButton>
    </ReplayPlayer>
  );
}
