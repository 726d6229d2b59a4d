import { MessagesSquare, Plus } from "lucide-react";
import { useLayoutEffect, useState, type ReactNode } from "react";
import { navigate, searchWith, useParameter } from "@/components/store/address";
import { useReadOnly, useWorkspace } from "@/components/store/context";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useQuery } from "@/components/store/use-query";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { ListAndDetail, Screen, Waiting } from "@/components/ui/screen";
import { Conversation } from "./conversation";
import { SendForm } from "./send-form";
import { ThreadList } from "./thread-list";

/** Changes with the files, with who has read them, and with the denylist. */
function useRevision(): string {
  const files = useWorkspace(({ sharedFiles }) => sharedFiles);
  return `${files} ${useLatestEvent("handoff", "settings", "seat")}`;
}

function select(how: "pushState" | "replaceState", thread: string): void {
  navigate(how, searchWith(location.search, "thread", thread));
}

export function HandoffsScreen(): ReactNode {
  const revision = useRevision();
  const { result: threads, refusal } = useQuery("handoff list", {}, revision);
  const wanted = useParameter("thread");
  const first = (threads?.find(({ status }) => status === "LIVE") ?? threads?.[0])?.id;
  const selected = wanted ?? first;

  // Writing our own choice down keeps a new thread from taking the place of the one being read.
  useLayoutEffect(() => {
    if (!wanted && first) select("replaceState", first);
  }, [wanted, first]);

  return (
    <Screen
      title="Handoffs"
      bar={
        <>
          <p className="text-xs text-muted max-sm:hidden">What peers pass to each other. Filing one wakes nobody</p>
          <NewHandoff />
        </>
      }
    >
      <RefusalNote refusal={refusal} />
      {!threads && !refusal && <Waiting>Reading the handoffs…</Waiting>}
      {threads?.length === 0 && (
        <EmptyState icon={MessagesSquare} title="No handoffs yet">
          <p>
            A seated agent files one with <code className="whitespace-nowrap">holdpoint handoff send</code>. Each is
            scanned for secrets before it lands.
          </p>
        </EmptyState>
      )}
      {threads && threads.length > 0 && selected && (
        <ListAndDetail list={<ThreadList threads={threads} selected={selected} />}>
          <Conversation key={selected} id={selected} revision={revision} />
        </ListAndDetail>
      )}
    </Screen>
  );
}

function NewHandoff(): ReactNode {
  const [open, setOpen] = useState(false);
  if (useReadOnly()) return null;
  const trigger = (
    <Button size="small" className="ml-auto">
      <Plus />
      New handoff
    </Button>
  );
  return (
    <Dialog
      title="New handoff"
      description="It is scanned before it lands, and cannot be changed afterwards."
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
    >
      <SendForm
        onSent={({ thread }) => {
          setOpen(false);
          select("pushState", thread);
        }}
      />
    </Dialog>
  );
}
