import { listNews } from "@/lib/judgments/todo";
import { resolveActor } from "@/lib/seats/access";
import { findCurrentTask } from "@/lib/seats/list-seats";
import { Context } from "@/server/context/context";
import { sessionIn } from "@/server/context/session";
import type { Location } from "@/server/store/locate";
import { clearNews } from "@/server/store/news-flags";
import type { HookCall } from "@/server/tools/shared/adapter";

/** What judges have said that the agent has yet to hear. It is told once. */
export async function takeNews(
  { tool, moment }: HookCall,
  agent: string,
  { root, cwd }: Location,
): Promise<string | null> {
  const session = sessionIn(cwd, { kind: "agent", id: agent, tool, channel: "cli" });
  const { project, caller } = session;
  await project.skim(() => {});
  if (project.info.readOnly) return null;
  return project.write(async () => {
    const { workspace } = project;
    const actor = resolveActor(caller, workspace);
    const all = listNews(actor, workspace);
    // A turn is kept going only for work that came back. The task in hand has reminders of its own.
    const current = findCurrentTask(actor.agent, workspace)?.name;
    const news = moment === "stop" ? all.filter(({ task, sentBack }) => sentBack && task.name !== current) : all;
    new Context(session, actor).commit(news.map(({ task }) => ({ type: "told", task: task.name })));
    if (news.length === all.length) clearNews(root, agent, workspace.ledger);
    return news.map(({ text }) => `Holdpoint: ${text}`).join("\n\n") || null;
  });
}
