import type { Workspace } from "@/lib/tasks/workspace";
import type { Session } from "@/server/context/context";
import type { Unlanded } from "@/server/landing/clashes";

const LATEST_COMPARED = 200;

/** The open tasks, and those that were judged last. Older work that never landed is not about to. */
export function tasksThatMayClash({ envelopes, ledger }: Workspace): string[] {
  const judged = ledger.latestOfType("judgment", LATEST_COMPARED).map(({ task }) => task);
  const open = envelopes.openTasks(ledger.retired).map(({ name }) => name);
  return [...new Set([...judged, ...open])];
}

/** Asks git what became of the tasks' work. Where it cannot say, the ledger's word stands. */
export async function readFates(
  { project, observer }: Pick<Session, "project" | "observer">,
  { into, only, withClashes }: { into?: string; only?: string[]; withClashes?: boolean } = {},
): Promise<void> {
  const { repository } = observer.again();
  const { workspace } = project;
  const settings = { ...workspace.settings, land: { ...workspace.settings.land, ...(into && { into }) } };
  const { findFates } = await import("@/server/landing/fates");
  const unlanded: Unlanded[] = [];
  project.fates = repository
    ? await findFates({ ...workspace, settings }, repository, only, (each) => unlanded.push(each)).catch(
        () => undefined,
      )
    : undefined;
  if (!withClashes || !repository) return;
  [project.trunk] = await repository.trunks().catch(() => []);
  const { findClashes } = await import("@/server/landing/clashes");
  const compared = new Set(unlanded.length > 1 ? tasksThatMayClash(workspace) : []);
  const standing = unlanded.filter(({ name }) => project.fates?.get(name) === "absent" && compared.has(name));
  project.clashes = await findClashes(standing, workspace, repository.objects).catch(() => undefined);
}
