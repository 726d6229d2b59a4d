import type { Session } from "@/server/context/context";
import type { Unlanded } from "@/server/landing/clashes";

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
  const standing = unlanded.filter(({ name }) => project.fates?.get(name) === "absent");
  project.clashes = await findClashes(standing, workspace, repository.objects).catch(() => undefined);
}
