import { EventEmitter } from "node:events";
import type { Cue, DemoControl, DemoState, StoryName } from "@/lib/api/demo";
import { errorMessage } from "@/lib/base/words";
import type { Workspaces } from "@/server/watch/workspaces";
import { bentTest } from "./bent-test";
import { perform, type Performance } from "./performance";
import { Scene } from "./scene";
import { falseDone } from "./false-done";
import { seatGivenUp } from "./seat-given-up";
import type { Story } from "./story";

const STORIES: Record<StoryName, Story> = { wp13: falseDone, seats: seatGivenUp, bent: bentTest };

const LOOKING_MS = 2500;
const READING_MS_PER_LETTER = 35;
const DECIDING_MS = 8000;

/** Paces a story for its viewer. Steps and restarts take turns, so that none overlaps another. */
export class Director extends EventEmitter<{ state: [DemoState] }> {
  state: DemoState = {
    story: "wp13",
    source: "",
    clocks: [],
    turn: 0,
    cue: { clock: "", title: "Setting up", text: "" },
    dwellMs: null,
    playing: true,
    held: false,
    busy: false,
    speed: "1",
  };
  readonly #scenes = new Set<Scene>();
  #performance?: Performance;
  #queue: Promise<unknown> = Promise.resolve();
  #timer?: NodeJS.Timeout;
  #viewers = 0;
  #isClosed = false;

  constructor(
    readonly program: string,
    readonly workspaces: Workspaces,
  ) {
    super();
  }

  /** The story runs only while somebody watches. Returns the way to leave. */
  admit(): () => void {
    this.#viewers++;
    this.#set({});
    return () => {
      this.#viewers--;
      this.#set({});
    };
  }

  control(control: DemoControl): void {
    switch (control.type) {
      case "play":
      case "pause":
        return this.#set({ playing: control.type === "play", held: false });
      case "hold":
        return this.#set({ held: true });
      case "speed":
        return this.#set({ speed: control.speed });
      case "step":
        return this.state.cue.last ? undefined : this.#advance();
      case "start":
        this.start(control.story).catch((error: unknown) => {
          this.#show({ clock: "", title: "The story could not start", text: errorMessage(error), last: true });
        });
    }
  }

  /** The old repository stays on the page until the new one is ready. */
  start(story: StoryName): Promise<void> {
    return this.#inTurn(async () => {
      const scene = new Scene(this.program);
      this.#scenes.add(scene);
      const performance = await perform(STORIES[story], scene);
      performance.live.on("changes", () => this.#followViewer());
      this.#performance = performance;
      this.workspaces.add(performance.live);
      await this.#strike(scene);
      const { source, clocks } = STORIES[story];
      const playing = this.state.playing || Boolean(this.state.cue.last);
      this.#show(performance.opening, { story, source, clocks, playing });
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#strike();
  }

  /** Takes down every scene but the one to keep. */
  async #strike(kept?: Scene): Promise<void> {
    for (const live of this.workspaces.all()) if (live.project.root !== kept?.root) await this.workspaces.remove(live);
    for (const scene of this.#scenes) {
      if (scene === kept) continue;
      await scene.close();
      this.#scenes.delete(scene);
    }
  }

  #advance(): void {
    if (this.state.busy) return;
    void this.#inTurn(async () => {
      this.#show((await this.#performance?.next()) ?? { ...this.state.cue, invites: undefined, last: true });
    });
  }

  /** An invitation is answered by a judgment that changes the task's acceptance. */
  #followViewer(): void {
    const { cue } = this.state;
    const cards = this.#performance?.live.snapshot.state.tasks ?? [];
    const card = cards.find(({ name }) => name === cue.task);
    if (cue.invites && card && card.acceptance !== cue.invites) this.#advance();
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(async () => {
      if (this.#isClosed) return;
      this.#set({ busy: true, held: false });
      await work();
    });
    this.#queue = done.catch(() => undefined);
    return done;
  }

  #show(cue: Cue, others?: Partial<DemoState>): void {
    this.#set({ ...others, cue, turn: this.state.turn + 1, busy: false });
    this.#followViewer();
  }

  #set(change: Partial<DemoState>): void {
    const state = { ...this.state, ...change };
    const runs = state.playing && !state.held && !state.busy && !state.cue.last && this.#viewers > 0;
    const dwellMs = runs ? dwellTime(state.cue) / Number(state.speed) : null;
    if (dwellMs !== this.state.dwellMs) {
      clearTimeout(this.#timer);
      if (dwellMs) this.#timer = setTimeout(() => this.#advance(), dwellMs);
    }
    this.state = { ...state, dwellMs };
    this.emit("state", this.state);
  }
}

function dwellTime({ title, text, invites }: Cue): number {
  return LOOKING_MS + (title.length + text.length) * READING_MS_PER_LETTER + (invites ? DECIDING_MS : 0);
}
