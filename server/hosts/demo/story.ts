import type { Cue } from "@/lib/api/demo";
import { EARLIER_WORK } from "./project";
import type { Scene } from "./scene";

/** Does a step, yields what to say about it, and waits to be asked for the next. It needs no page. */
export type Script<Result = void> = AsyncGenerator<Cue, Result, void>;

export interface Story {
  source: string;
  clocks: readonly string[];
  play(scene: Scene): Script;
}

export const OWN_PROJECT =
  "On your own project: `holdpoint init`, then `holdpoint`. From a checkout: `npm start -- DIR`.";

/** A repository with earlier work in it, and a workspace. A story plays on whichever format `initFlags` choose. */
export async function prepare(scene: Scene, ...initFlags: string[]): Promise<void> {
  scene.write(EARLIER_WORK);
  await scene.git("init", "--quiet", "--initial-branch=main");
  await scene.admin.run("init", ...initFlags);
  await scene.git("add", "--all");
  await scene.git("commit", "--quiet", "--message", "Route parcels by weight");
}
