import { type Todo, listTodos } from "@/lib/judgments/todo";
import { authorize } from "@/lib/seats/access";
import { Context, type Session } from "@/server/context/context";
import type { Handlers } from "./define";
import { until } from "./until";

export const waitHandlers: Handlers<"wait"> = {
  async wait({ timeout }, { session }) {
    const look = async (): Promise<Todo[] | null> => {
      const errands = await collect(session);
      return errands.length > 0 ? errands : null;
    };
    return { errands: (await until(look, timeout, session)) ?? [] };
  },
};

async function collect(session: Session): Promise<Todo[]> {
  const { project, caller } = session;
  // ADMIN may have freed the seat meanwhile.
  const actor = authorize("seated", caller, project.workspace);
  const errands = listTodos(actor, project.workspace);
  if (!errands.some(({ kind }) => kind === "judgment")) return errands;
  return project.write(async () => {
    const current = listTodos(actor, project.workspace);
    const judged = current.filter(({ kind }) => kind === "judgment");
    new Context(session, actor).commit(judged.map(({ task }) => ({ type: "told", task: task.name })));
    return current;
  });
}
