import type { CommandSpec } from "@/lib/commands/define";
import { Refusal } from "@/lib/commands/refusal";
import { COMMANDS, type CommandName, type ParsedInputOf, type ResultOf } from "@/lib/commands/table";
import { authorize } from "@/lib/seats/access";
import { faultsOf } from "@/lib/text/invalid";
import { activityHandlers } from "./activity";
import { checkHandlers } from "./checks";
import { configHandlers } from "./config";
import { Context, type Handlers, type Session } from "./context";
import { diffHandlers } from "./diffs";
import { doctorHandlers } from "./doctor";
import { initHandlers } from "./init";
import { issueHandlers } from "./issues";
import { judgmentHandlers } from "./judgments";
import { queryHandlers } from "./queries";
import { reportHandlers } from "./report";
import { seatHandlers } from "./seats";
import { taskHandlers } from "./tasks";

const HANDLERS: Handlers<CommandName> = {
  ...initHandlers,
  ...taskHandlers,
  ...reportHandlers,
  ...queryHandlers,
  ...issueHandlers,
  ...judgmentHandlers,
  ...checkHandlers,
  ...diffHandlers,
  ...doctorHandlers,
  ...configHandlers,
  ...seatHandlers,
  ...activityHandlers,
};

/** The one door. Every adapter's call is validated, authorized and, if it writes, locked here. */
export async function runCommand<Name extends CommandName>(
  name: Name,
  given: unknown,
  session: Session,
): Promise<ResultOf<Name>> {
  const spec = COMMANDS[name] as CommandSpec;
  const { data, error } = spec.input.safeParse(given ?? {});
  if (error) throw new Refusal("usage", faultsOf(error));
  const { access, writes } = spec.adminFlags?.some((flag) => data[flag])
    ? ({ access: "admin", writes: true } as const)
    : spec;
  const { project, caller } = session;
  const handle = async (): Promise<ResultOf<Name>> =>
    HANDLERS[name](data as ParsedInputOf<Name>, new Context(session, authorize(access, caller, project.workspace)));

  if (!session.watched) await project.read();
  if (!project.info.format && name !== "init") {
    throw new Refusal("no_workspace", `There is no workspace in ${project.root} or above it. Run \`holdpoint init\`.`);
  }
  if (!writes) return handle();

  // Refused before the lock is taken, so that a refusal leaves no file behind.
  const readOnly = session.readOnly ?? project.info.readOnly;
  if (readOnly) throw new Refusal("read_only", readOnly);
  authorize(access, caller, project.workspace);
  return spec.long ? handle() : project.write(handle);
}
