import { type Errand, errandsFor } from "@/lib/agents/errands";
import { authorize } from "@/lib/seats/access";
import { Context, type Handlers, type Session } from "./context";
import { until } from "./until";

export const waitHandlers: Handlers<"wait"> = {
  async wait({ timeout }, { session }) {
    const look = async (): Promise<Errand[] | null> => {
      const errands = await collect(session);
      return errands.length > 0 ? errands : null;
    };
    return { errands: (await until(look, timeout, session)) ?? [] };
  },
};

async function collect(session: Session): Promise<Errand[]> {
  const { project, caller } = session;
  // ADMIN may have freed the seat meanwhile.
  const actor = authorize("seated", caller, project.workspace);
  const errands = errandsFor(actor, project.workspace);
  if (!errands.some(({ kind }) => kind === "judgment")) return errands;
  return project.write(async () => {
    const current = errandsFor(actor, project.workspace);
    const judged = current.filter(({ kind }) => kind === "judgment");
    new Context(session, actor).commit(judged.map(({ task }) => ({ type: "told", task: task.name })));
    return current;
  });
}
