import * as z from "zod";
import { listTodos, type Todo } from "@/lib/judgments/todo";
import { authorize } from "@/lib/seats/access";
import { Context, type Session } from "@/server/context/context";
import { defineCommand } from "./define";
import { until } from "./until";

export const waitCommands = {
  wait: defineCommand({
    summary: "Wait for your next task, a judgment of your work or, as a judge, a claim. Exits 1 if the time runs out",
    details: [
      "It returns a judgment of your work once, a task until someone claims it, and a claim until someone judges " +
        "it.",
    ],
    example: "holdpoint wait --timeout 300",
    section: "work",
    access: "seated",
    writes: true,
    long: true,
    input: z.strictObject({
      // Several coding tools give up on a call after 60 seconds.
      timeout: z.number().min(0).max(3600).default(50).describe("seconds to wait, 50 if left out"),
    }),
    progress: "Waiting",
    mcp: { description: "Wait for your next task, a judgment of your work or, as PM, a claim to judge" },
    async run({ timeout }, { session }): Promise<{ errands: Todo[] }> {
      const look = async (): Promise<Todo[] | null> => {
        const errands = await collect(session);
        return errands.length > 0 ? errands : null;
      };
      return { errands: (await until(look, timeout, session)) ?? [] };
    },
    text: ({ errands }) => errands.map(({ text }) => text).join("\n\n") || "Nothing for you yet. You may wait again.",
    failed: ({ errands }) => errands.length === 0,
  }),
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
