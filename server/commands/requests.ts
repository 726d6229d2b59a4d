import { randomUUID } from "node:crypto";
import { Refusal } from "@/lib/commands/refusal";
import type { CommandSpec } from "@/lib/commands/define";
import type { EntryOf } from "@/lib/ledger/entry";
import { actorOf } from "@/lib/seats/access";
import { shellWord } from "@/lib/text/words";
import { Context, type Session } from "./context";

/** Turns an ADMIN command that an agent's shell sent into a request that ADMIN can grant in one click. */
export async function fileRequest(
  command: string,
  given: Record<string, unknown>,
  spec: CommandSpec,
  session: Session,
): Promise<Refusal> {
  const { project, caller } = session;
  // ADMIN grants the edit that was there at the asking, and no later one.
  const input = command === "config accept" ? { seen: project.configuration.waiting?.digest ?? "none" } : given;
  const words = Object.entries(given).flatMap(([key, value]) => {
    if (typeof value === "string" && spec.positional?.includes(key)) return [shellWord(value)];
    return value === true ? [`--${key}`] : [];
  });
  const line = ["holdpoint", command, ...words].join(" ");
  const request = await project.write(async () => {
    const actor = actorOf(caller, project.workspace);
    const isSame = (open: EntryOf<"request">): boolean =>
      open.by.agent === actor.agent && JSON.stringify([open.command, open.input]) === JSON.stringify([command, input]);
    const known = [...project.workspace.ledger.requests.values()].find(isSame)?.request;
    const id = known ?? randomUUID().slice(0, 8);
    if (!known) new Context(session, actor).commit([{ type: "request", request: id, command, input, line }]);
    return id;
  });
  return new Refusal(
    "not_admin",
    `Only ADMIN, the person, may do this, and this is an agent's shell. It now waits for them on the dashboard, or for \`holdpoint approve ${request}\` in their own terminal.`,
  );
}

export function openRequest(id: string, { workspace }: Context): EntryOf<"request"> {
  const request = workspace.ledger.requests.get(id);
  if (!request) throw new Refusal("not_found", `There is no open request "${id}". See \`holdpoint seat list\`.`);
  return request;
}
