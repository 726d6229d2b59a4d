import type { Cue } from "@/lib/api/demo";
import { errorMessage } from "@/lib/base/words";
import { LiveWorkspace } from "@/server/watch/live-workspace";
import type { Scene } from "./scene";
import { prepare, type Script, type Story } from "./story";

/** One playing of a story, in a repository of its own. */
export interface Performance {
  live: LiveWorkspace;
  opening: Cue;
  /** Plays the next step. Null once there is none. */
  next(): Promise<Cue | null>;
}

export async function perform(story: Story, scene: Scene): Promise<Performance> {
  await prepare(scene);
  const script = story.play(scene);
  const { value: opening } = await script.next();
  if (!opening) throw new Error("The story has no opening.");
  return { live: await LiveWorkspace.open(scene.root, null), opening, next: () => nextCue(script) };
}

/** The viewer may do anything at any time, and the engine then refuses the scripted agents like any others. */
async function nextCue(script: Script): Promise<Cue | null> {
  try {
    return (await script.next()).value ?? null;
  } catch (error) {
    return {
      clock: "After",
      title: "The story has left its script",
      text: `${errorMessage(error)} The dashboard still works. Restart to play the incident again.`,
      last: true,
    };
  }
}
