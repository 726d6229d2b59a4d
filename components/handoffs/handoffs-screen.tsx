import { MessagesSquare, Plus } from "lucide-react";
import { useLayoutEffect, useState, type ReactNode } from "react";
import { navigate, searchWith, useParameter } from "@/components/store/address";
import { useReadOnly, useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Conversation } from "./conversation";
import { SendForm } from "./send-form";
import { ThreadList } from "./thread-list";

/** Changes with the files, with who has read them, and with the denylist. */
function useRevision(): string {
  return useWorkspace(({ sharedFiles, activity }) => {
    const latest = activity.findLast(({ kind }) => kind === "handoff" || kind === "settings" || kind === "seat");
    return `${sharedFiles} ${latest?.id}`;
  });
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
    <section aria-label="Handoffs" className="flex min-h-0 flex-1 flex-col bg-canvas">
      <div className="flex items-center gap-4 border-b bg-surface px-4 py-2.5">
        <h2 className="text-base font-semibold tracking-tight">Handoffs</h2>
        <p className="text-xs text-muted max-sm:hidden">What peers pass to each other. Filing one wakes nobody</p>
        <NewHandoff />
      </div>
      <RefusalNote refusal={refusal} />
      {!threads && !refusal && <p className="m-auto p-8 text-muted">Reading the handoffs…</p>}
      {threads?.length === 0 && (
        <EmptyState icon={MessagesSquare} title="No handoffs yet">
          <p>
            A seated agent files one with <code className="whitespace-nowrap">holdpoint handoff send</code>. Each is
            scanned for secrets before it lands.
          </p>
        </EmptyState>
      )}
      {threads && threads.length > 0 && selected && (
        <div className="flex min-h-0 flex-1 max-md:flex-col">
          <ThreadList threads={threads} selected={selected} />
          <Conversation key={selected} id={selected} revision={revision} />
        </div>
      )}
    </section>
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
