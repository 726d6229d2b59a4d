import { ADMIN, seatRole, UNBOUND } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import type { handoffCommands, ScannedFile } from "@/lib/commands/handoffs";
import { checkIsSeat } from "@/lib/fcop/manifest";
import { DATA_NOTICE, type Letter, type Thread } from "@/lib/sharing/handoffs/handoff";
import { statusesIn } from "@/lib/sharing/handoffs/status-file";
import { replyRecipient, findHandoff, isPartyTo, unreadIn, withoutBodies } from "@/lib/sharing/handoffs/threads";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Context } from "@/server/context/context";
import { fileHandoff, markThread } from "@/server/sharing/handoffs/filing";
import { HandoffFolder } from "@/server/sharing/handoffs/folder";
import { readThreads } from "@/server/sharing/handoffs/threads";
import { scanFile } from "@/server/sharing/scan/scan-file";
import type { Handlers } from "./define";

export const handoffHandlers: Handlers<keyof typeof handoffCommands> = {
  "handoff send": ({ to, ...parts }, context) =>
    fileHandoff({ ...parts, from: context.actor.seat, to: seatCalled(to, context.workspace) }, null, context),

  async "handoff reply"({ handoff: wanted, to: named, ...parts }, context) {
    const { seat } = context.actor;
    const { thread, handoff } = findHandoff(await readThreads(context.project), wanted);
    checkIsParty(thread, seat, "reply in it. Start your own with `holdpoint handoff send`");
    const to = named ? seatCalled(named, context.workspace) : replyRecipient(handoff, seat);
    const draft = { ...parts, from: seat, to, topic: thread.topic, answers: handoff.name };
    const filed = await fileHandoff(draft, thread.id, context);
    markRead(
      handoff.findings.length === 0 ? unreadIn(thread, seat).filter(({ id }) => id === handoff.id) : [],
      context,
    );
    return filed;
  },

  async "handoff close"({ handoff: wanted }, context) {
    const { thread } = findHandoff(await readThreads(context.project), wanted);
    checkIsParty(thread, context.actor.seat, "close it");
    const threads = await markThread(thread.id, "CLOSED", context);
    if (thread.status === "LIVE") context.commit([{ type: "handoff_closed", thread: thread.id }]);
    return findHandoff(threads, thread.id).thread;
  },

  async "handoff read"({ handoff: wanted }, context) {
    const { seat } = context.actor;
    const all = await listedThreads(context);
    const threads = wanted
      ? [findHandoff(all, wanted).thread]
      : all.filter((thread) => unreadIn(thread, seat).length > 0);
    const shown = threads.flatMap((thread) => unreadIn(thread, seat)).filter(({ body }) => body !== null);
    if (shown.length > 0 && mayWrite(context)) await context.project.write(async () => markRead(shown, context));
    return { notice: DATA_NOTICE, threads };
  },

  "handoff list": async ({ live, unread }, context) =>
    (await listedThreads(context))
      .filter((thread) => !live || thread.status === "LIVE")
      .filter((thread) => !unread || unreadIn(thread, context.actor.seat).length > 0)
      .map(withoutBodies),

  async scan({ files }, { session, workspace }) {
    const scanned: ScannedFile[] = [];
    for (const file of files) scanned.push(await scanFile(file, session.cwd, workspace.settings));
    return scanned;
  },
};

/** Also adds hand-written threads to the status file. An open page does not: it would write under a person's editor. */
async function listedThreads(context: Context): Promise<Thread<Letter>[]> {
  const { project, actor } = context;
  const folder = new HandoffFolder(project.root);
  folder.checkIsInside();
  const threads = await readThreads(project);
  const listed = statusesIn(folder.statusText());
  if (threads.some(({ id }) => !listed.has(id)) && mayWrite(context) && actor.channel !== "dashboard")
    await project.write(async () => folder.writeStatus(await readThreads(project)));
  return threads;
}

function mayWrite({ session, project, actor }: Context): boolean {
  return actor.seat !== UNBOUND && !(session.readOnly ?? project.info.readOnly);
}

function markRead(letters: readonly Letter[], context: Context): void {
  if (letters.length > 0) context.commit([{ type: "handoff_read", handoffs: letters.map(({ id }) => id) }]);
}

function checkIsParty(thread: Thread, seat: string, deed: string): void {
  if (isPartyTo(thread, seat)) return;
  const between = thread.parties.join(" and ");
  throw new Refusal("not_recipient", `Thread ${thread.id} is between ${between}. Only they or ADMIN ${deed}.`);
}

function seatCalled(named: string, { team, ledger }: Workspace): string {
  const seat = named.toUpperCase();
  if (seat === ADMIN) return ADMIN;
  const held = team.roles.includes(seatRole(seat)) ? null : ledger.currentSeat(ledger.resolveAgent(named));
  if (!held) checkIsSeat(seat, team);
  return held ?? seat;
}
