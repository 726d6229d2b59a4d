import { eventKey, type StreamEvent } from "@/lib/activity/event";
import { Refusal } from "@/lib/base/refusal";
import { shortHash } from "@/lib/base/words";
import {
  type ActionDiff,
  type ActionList,
  eventCommit,
  countColours,
  isGuarded,
  actionListName,
} from "@/lib/history/insights/actions";
import { type Collision, findCollisions } from "@/lib/sharing/collisions/collisions";
import { toStreamEvent, shortenEvent } from "@/lib/views/stream/stream";
import type { Context } from "@/server/context/context";
import { activitySince, pastTime } from "@/server/context/history";
import { readPatch } from "@/server/git/diff";
import { fileCommitsIn } from "@/server/git/file-commits";
import { resolveCommit } from "@/server/git/run";
import type { Handlers } from "./define";

const MAX_PATCH_CHARACTERS = 200_000;

export const actionHandlers: Handlers<"actions" | "action diff" | "collisions"> = {
  async actions({ since: typed, limit, diff }, context) {
    const { root } = context.project;
    const since = pastTime(typed, context.now);
    const events = streamSince(since, context);
    const guarded = events.filter(isGuarded).filter(({ at }) => at >= since);

    async function listed(name: "red" | "yellow"): Promise<ActionList> {
      const all = guarded.filter((event) => actionListName(event) === name);
      const latest: ActionList["latest"] = [];
      for (const event of all.slice(-limit).reverse()) {
        const hasDiff = Boolean(event.guard.diff || eventCommit(event));
        const shown = diff && hasDiff ? await readActionDiff(event, root) : null;
        latest.push({ ...shortenEvent(event), hasDiff, diff: shown ?? undefined });
      }
      return { total: all.length, latest };
    }

    const collisions = await collisionsAmong(events, root);
    return {
      mode: context.workspace.settings.guard ?? "observe",
      since,
      counts: countColours(guarded),
      collisions: collisions.filter(({ editors }) => editors.some(({ to }) => to >= since)),
      red: await listed("red"),
      yellow: await listed("yellow"),
    };
  },

  async "action diff"({ event: key, at }, context) {
    const event = streamSince(at, context).find((each) => eventKey(each) === key);
    const diff = event && (await readActionDiff(event, context.project.root));
    if (diff) return diff;
    const commit = event && eventCommit(event);
    throw new Refusal(
      "not_found",
      commit ? `Commit ${shortHash(commit)} is no longer in the repository.` : "No diff was recorded for this action.",
    );
  },

  collisions(_, { project, workspace: { activity, ledger } }) {
    return collisionsAmong(
      activity.all().map((event) => toStreamEvent(event, ledger)),
      project.root,
    );
  },
};

function streamSince(since: string, context: Context): StreamEvent[] {
  return activitySince(since, context)
    .all()
    .map((event) => toStreamEvent(event, context.workspace.ledger));
}

/** Git is asked only about worktrees where a commit could clear someone. */
async function collisionsAmong(events: readonly StreamEvent[], root: string): Promise<Collision[]> {
  const suspected = new Set(findCollisions(events, []).map(({ worktree }) => worktree));
  const [first] = events;
  if (!first || suspected.size === 0) return [];
  const seenAt = new Map(
    events.flatMap((event) =>
      event.kind === "shell" && event.commit ? [[event.commit, event.endedAt ?? event.at] as const] : [],
    ),
  );
  const commits = await Promise.all([...suspected].map((worktree) => fileCommitsIn(worktree, root, first.at, seenAt)));
  return findCollisions(events, commits.flat());
}

async function readActionDiff(event: StreamEvent, root: string): Promise<ActionDiff | null> {
  const commit = eventCommit(event);
  const hash = commit && (await resolveCommit(root, commit));
  const patch = hash ? await readPatch(root, { hash }) : event.guard?.diff;
  if (patch === undefined) return null;
  return { patch: patch.slice(0, MAX_PATCH_CHARACTERS), truncated: patch.length > MAX_PATCH_CHARACTERS };
}
