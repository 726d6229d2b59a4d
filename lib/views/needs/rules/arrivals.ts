import { groupedBy } from "@/lib/base/lists";
import { code, count } from "@/lib/base/words";
import { commandLine, type Facts, type NeedAction, type NeedDraft } from "./need";

const TRIAGE: NeedAction = {
  label: "Triage",
  line: commandLine("triage"),
  page: { address: { view: "sharing", pane: "quarantine" } },
};

/** One line for each thread. A dismissal records the reason, so the topic stays out of that. */
export function handoffs({ openItems }: Facts): NeedDraft[] {
  return [...groupedBy(openItems.arrivals.handoffs, ({ thread }) => thread)].map(([thread, unread]) => {
    const newest = unread.reduce((_, next) => next);
    const page = { address: { view: "handoffs", thread } };
    return {
      kind: "handoff",
      key: [newest.id],
      reason: `${newest.from} sent you a handoff${unread.length > 1 ? ` · ${unread.length} unread` : ""}`,
      detail: newest.topic,
      since: unread[0]?.at ?? null,
      actions: [{ label: "Read", line: commandLine("handoff read", thread), page }],
      dismiss: "Dismiss",
    };
  });
}

/** One line, however many wait. */
export function drafts({ openItems: { arrivals } }: Facts): NeedDraft[] {
  const [oldest, ...later] = arrivals.drafts;
  if (!oldest) return [];
  const what = later.length > 0 ? `${count(later.length + 1, "draft")} wait` : `${code(oldest.path)} waits`;
  return [
    {
      kind: "draft",
      key: [(later.at(-1) ?? oldest).path],
      reason: `${what} to be filed or rejected`,
      since: oldest.at,
      actions: [TRIAGE],
      dismiss: "Dismiss",
    },
  ];
}

export function unreadFolders({ openItems }: Facts): NeedDraft[] {
  return openItems.arrivals.faults.map(({ kind, message }) => ({
    kind,
    key: [message],
    reason: message,
    since: null,
    actions: [],
    dismiss: "Dismiss",
  }));
}
