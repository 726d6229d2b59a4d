import type { Settings } from "@/lib/settings/settings";
import type { Repository } from "@/server/git/repository";

/** The branch that work is to land on. */
export async function defaultTarget({ land }: Settings, repository: Repository): Promise<string | undefined> {
  return land.into ?? (await repository.trunks())[0];
}
