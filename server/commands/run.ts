import { isReservedName, SYSTEM } from "@/lib/base/actor";
import { describeFaults, plainFault } from "@/lib/base/invalid";
import { Refusal } from "@/lib/base/refusal";
import type { LedgerFact } from "@/lib/ledger/entry";
import { authorize, isPerson, resolveActor } from "@/lib/seats/access";
import { autoSeating } from "@/lib/seats/auto-seat";
import { Context, type Session } from "@/server/context/context";
import { refuseWiped } from "@/server/store/backup-restore";
import { masked } from "@/server/store/secrets";
import { followProcesses } from "@/server/tools/processes";
import { readFor } from "./reading";
import { fileRequest } from "./requests";
import { type CommandName, getCommand, type ResultOf } from "./table";

/** Free text. It is masked on the way in, since files are named, hashed and journalled from it. */
const PROSE_FIELDS = ["title", "message"];

/** The one door. Every adapter's call is validated, authorized and, if it writes, locked here. */
export async function runCommand<Name extends CommandName>(
  name: Name,
  given: unknown,
  session: Session,
): Promise<ResultOf<Name>> {
  try {
    return await run(name, given, session);
  } catch (error) {
    // The protocol's error codes came with its kernel, and mean nothing in an earlier version.
    const isAnachronism = error instanceof Refusal && error.fcop && !session.project.format?.kernel;
    throw isAnachronism ? new Refusal(error.code, error.message) : error;
  }
}

async function run<Name extends CommandName>(name: Name, given: unknown, session: Session): Promise<ResultOf<Name>> {
  const spec = getCommand(name);
  const { data, error } = spec.input.safeParse(given ?? {}, { error: plainFault });
  if (error) throw new Refusal("usage", describeFaults(error));
  const { access, writes } = spec.adminFlags?.some((flag) => data[flag])
    ? ({ access: "admin", writes: true } as const)
    : spec;
  const { project, caller } = session;
  for (const field of spec.scansInput ? [] : PROSE_FIELDS)
    if (data[field]) data[field] = await masked(data[field], project.root, session.worktree, session.cwd);
  const newContext = (): Context => new Context(session, authorize(access, caller, project.workspace));

  if (!session.watched) await readFor(spec, data, project);
  if (!session.watched) await followProcesses(project);
  if (!spec.recovers) refuseWiped(project.backup);
  const { isWiped } = project;
  if (!project.info.format && !isWiped && spec.needsWorkspace !== false) {
    throw new Refusal("no_workspace", `There is no workspace in ${project.root} or above it. Run \`holdpoint init\`.`);
  }
  if (project.info.format && !isWiped && !(session.readOnly ?? project.info.readOnly)) await seatNewcomer(session);
  if (project.workspace.ledger.openLanding && !(session.readOnly ?? project.info.readOnly))
    await (await import("./finish-landing")).recoverLanding(session);
  if (!writes) return spec.run(data, newContext());

  // Refused before the lock is taken, so that a refusal leaves no file behind.
  const readOnly = session.readOnly ?? project.info.readOnly;
  if (readOnly) throw new Refusal("read_only", readOnly);
  if (spec.requestable && !isPerson(caller, project.workspace)) throw await fileRequest(name, data, spec, session);
  authorize(access, caller, project.workspace);
  if (spec.long) return spec.run(data, newContext());
  const { result, context } = await project.write(async () => {
    const locked = newContext();
    return { result: await spec.run(data, locked), context: locked };
  }, spec);
  return spec.afterwards?.(result, data, context) ?? result;
}

/** The standing order also seats an agent whose tool has no hooks, at its first command. */
async function seatNewcomer(session: Session): Promise<void> {
  const { project, caller } = session;
  const seating = (): LedgerFact[] => {
    const { agent } = resolveActor(caller, project.workspace);
    return isReservedName(agent) ? [] : autoSeating(agent, project.workspace);
  };
  if (seating().length > 0) await project.write(async () => new Context(session, SYSTEM).commit(seating()));
}
