import { eventKey, type StreamEvent } from "@/lib/activity/event";
import { streamEventOf, summaryOf } from "@/lib/activity/stream";
import { type Collision, collisionsOf } from "@/lib/collisions/collisions";
import { Refusal } from "@/lib/commands/refusal";
import { type ActionDiff, type ActionList, commitOf, countsOf, isGuarded, listOf } from "@/lib/insights/actions";
import { shortHash } from "@/lib/text/words";
import { patchOf } from "@/server/git/diff";
import { fileCommitsIn } from "@/server/git/file-commits";
import { resolveCommit } from "@/server/git/run";
import type { Context, Handlers } from "./context";
import { activitySince, pastTime } from "./history";

const MOST_PATCH_CHARACTERS = 200_000;

export const actionHandlers: Handlers<"actions" | "action diff" | "collisions"> = {
  async actions({ since: typed, limit, diff }, context) {
    const { root } = context.project;
    const since = pastTime(typed, context.now);
    const events = streamSince(since, context);
    const guarded = events.filter(isGuarded).filter(({ at }) => at >= since);

    async function listed(name: "red" | "yellow"): Promise<ActionList> {
      const all = guarded.filter((event) => listOf(event) === name);
      const latest: ActionList["latest"] = [];
      for (const event of all.slice(-limit).reverse()) {
        const hasDiff = Boolean(event.guard.diff || commitOf(event));
        const shown = diff && hasDiff ? await diffOf(event, root) : null;
        latest.push({ ...summaryOf(event), hasDiff, diff: shown ?? undefined });
      }
      return { total: all.length, latest };
    }

    const collisions = await collisionsAmong(events, root);
    return {
      mode: context.workspace.settings.guard ?? "observe",
      since,
      counts: countsOf(guarded),
      collisions: collisions.filter(({ editors }) => editors.some(({ to }) => to >= since)),
      red: await listed("red"),
      yellow: await listed("yellow"),
    };
  },

  async "action diff"({ event: key, at }, context) {
    const event = streamSince(at, context).find((each) => eventKey(each) === key);
    const diff = event && (await diffOf(event, context.project.root));
    if (diff) return diff;
    const commit = event && commitOf(event);
    throw new Refusal(
      "not_found",
      commit ? `Commit ${shortHash(commit)} is no longer in the repository.` : "No diff was recorded for this action.",
    );
  },

  collisions(_, { project, workspace: { activity, ledger } }) {
    return collisionsAmong(
      activity.all().map((event) => streamEventOf(event, ledger)),
      project.root,
    );
  },
};

function streamSince(since: string, context: Context): StreamEvent[] {
  return activitySince(since, context)
    .all()
    .map((event) => streamEventOf(event, context.workspace.ledger));
}

/** Git is asked only about worktrees where a commit could clear someone. */
async function collisionsAmong(events: readonly StreamEvent[], root: string): Promise<Collision[]> {
  const suspected = new Set(collisionsOf(events, []).map(({ worktree }) => worktree));
  const [first] = events;
  if (!first || suspected.size === 0) return [];
  const seenAt = new Map(
    events.flatMap((event) =>
      event.kind === "shell" && event.commit ? [[event.commit, event.endedAt ?? event.at] as const] : [],
    ),
  );
  const commits = await Promise.all([...suspected].map((worktree) => fileCommitsIn(worktree, root, first.at, seenAt)));
  return collisionsOf(events, commits.flat());
}

async function diffOf(event: StreamEvent, root: string): Promise<ActionDiff | null> {
  const commit = commitOf(event);
  const hash = commit && (await resolveCommit(root, commit));
  const patch = hash ? await patchOf(root, { hash }) : event.guard?.diff;
  if (patch === undefined) return null;
  return { patch: patch.slice(0, MOST_PATCH_CHARACTERS), truncated: patch.length > MOST_PATCH_CHARACTERS };
}
