import type { Acceptance } from "@/lib/tasks/acceptance";

export const STORY_NAMES = ["wp13", "seats", "bent"] as const;
export type StoryName = (typeof STORY_NAMES)[number];

export const SPEEDS = ["0.5", "1", "2", "4"] as const;
type Speed = (typeof SPEEDS)[number];

export type Panel = "board" | "seats" | "conflicts" | "standing" | "evidence" | "judgments" | "checks" | "activity";

/** What the page says and points at, once a step of the story has happened. */
export interface Cue {
  /** The story's clock. The panels keep the real one. */
  clock: string;
  title: string;
  /** `Backticks` mark code. */
  text: string;
  /** The name of the task to select. */
  task?: string;
  look?: Panel;
  /** The viewer is invited to judge that task, which stands so until they do. */
  invites?: Acceptance;
  /** Nothing more happens unless the viewer acts. */
  last?: boolean;
}

export interface DemoState {
  story: StoryName;
  source: string;
  /** The moments of the story's clock, in order. */
  clocks: readonly string[];
  /** Counts the cues shown, across restarts. */
  turn: number;
  cue: Cue;
  /** How long the cue stays, or null while no clock runs. */
  dwellMs: number | null;
  playing: boolean;
  /** The viewer is deciding or looking around, and the story waits. */
  held: boolean;
  /** The agents are at work on the next step. */
  busy: boolean;
  speed: Speed;
}

export type DemoControl =
  { type: "play" | "pause" | "step" | "hold" } | { type: "speed"; speed: Speed } | { type: "start"; story: StoryName };
