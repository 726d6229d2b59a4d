import colors from "picocolors";
import * as z from "zod";
import { eventBreaches } from "@/lib/activity/breaches";
import { eventKey, type StreamEvent } from "@/lib/activity/event";
import { UNBOUND } from "@/lib/base/actor";
import { EVERY_COLOUR } from "@/lib/base/colours";
import { Refusal } from "@/lib/base/refusal";
import { clipped, count, oneLine, shortHash } from "@/lib/base/words";
import {
  type ActionDiff,
  type ActionList,
  actionListName,
  type Actions,
  callText,
  countColours,
  eventCommit,
  isGuarded,
  type ListedAction,
  MODE_SENTENCES,
} from "@/lib/history/insights/actions";
import { type Collision, findCollisions } from "@/lib/sharing/collisions/collisions";
import { shortenEvent, toStreamEvent } from "@/lib/views/stream/stream";
import { renderGuardDecision } from "@/server/commands/text/guard";
import { indented, localTime, paragraphs, table, wrapped } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { activitySince, pastTime } from "@/server/context/history";
import { readPatch } from "@/server/git/diff";
import { fileCommitsIn } from "@/server/git/file-commits";
import { resolveCommit } from "@/server/git/run";
import { defineCommand } from "./define";
import { TIME_EXAMPLES, timeField } from "./fields";

const MAX_PATCH_CHARACTERS = 200_000;

export const actionCommands = {
  actions: defineCommand({
    summary: "Show the guard's mode, collisions, red actions and breaches, and yellow actions",
    details: [
      "A collision is two agents writing one file in one worktree, with no commit of it between, while the first " +
        "is still at work: until its session ends, or it is silent for 30 minutes. Collisions stop nothing. What a " +
        "script writes is not seen.",
    ],
    example: "holdpoint actions --since 2h --diff",
    section: "share",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      since: timeField.default("24h").describe(`from this time: ${TIME_EXAMPLES}`),
      limit: z.int().positive().default(20).describe("list only the latest so many red actions, and as many yellow"),
      diff: z.boolean().default(false).describe("show each edit's diff and each commit's patch"),
    }),
    async run({ since: typed, limit, diff }, context): Promise<Actions> {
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
    text: ({ mode, since, counts, collisions, red, yellow }) =>
      paragraphs(
        `${colors.bold(`Guard: ${mode}`)}\n${wrapped(MODE_SENTENCES[mode])}`,
        `Since ${localTime(since)}: ${EVERY_COLOUR.map((colour) => `${counts[colour]} ${colour}`).join(", ")}`,
        collisionsText(collisions),
        listText("Red actions and breaches", red),
        listText("Yellow actions", yellow),
        [...red.latest, ...yellow.latest].some(({ hasDiff, diff }) => hasDiff && !diff) &&
          colors.dim("Add --diff to see the changes."),
      ),
  }),

  "action diff": defineCommand({
    summary: "Show what one action changed",
    example: "holdpoint actions --diff",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({ event: z.string().max(1000), at: z.iso.datetime() }),
    async run({ event: key, at }, context): Promise<ActionDiff> {
      const event = streamSince(at, context).find((each) => eventKey(each) === key);
      const diff = event && (await readActionDiff(event, context.project.root));
      if (diff) return diff;
      const commit = event && eventCommit(event);
      throw new Refusal(
        "not_found",
        commit
          ? `Commit ${shortHash(commit)} is no longer in the repository.`
          : "No diff was recorded for this action.",
      );
    },
    text: diffText,
  }),

  collisions: defineCommand({
    summary: "List the latest days' collisions, for the stream to mark",
    example: "holdpoint actions",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({}),
    async run(_, { project, workspace: { activity, ledger } }): Promise<Collision[]> {
      return collisionsAmong(
        activity.all().map((event) => toStreamEvent(event, ledger)),
        project.root,
      );
    },
    text: collisionsText,
  }),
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

function section(title: string, total: number, items: string[]): string {
  return [colors.bold(`${title} (${total})`), ...(total > 0 ? items : ["  None."])].join("\n");
}

function actorName({ seat, agent }: { seat: string | null; agent: string }): string {
  return oneLine(seat && seat !== UNBOUND ? `${seat} (${agent})` : agent);
}

function collisionsText(collisions: Collision[]): string {
  const items = collisions.map(({ path, worktree, editors, committedAt }) => {
    const state = committedAt ? `committed ${localTime(committedAt)}` : colors.yellow("not committed since");
    const rows = editors.map((editor) => [
      actorName(editor),
      count(editor.events.length, "edit"),
      colors.dim([...new Set([editor.from, editor.to].map(localTime))].join(" to ")),
    ]);
    return indented(`${oneLine(path)}  ${state}  ${colors.dim(`in ${oneLine(worktree)}`)}\n${indented(table(rows))}`);
  });
  return section("Collisions", collisions.length, items);
}

function listText(title: string, { total, latest }: ActionList): string {
  const more = total > latest.length ? [`  and ${total - latest.length} earlier (raise --limit)`] : [];
  return section(title, total, [...latest.map(actionText), ...more]);
}

function actionText(action: ListedAction): string {
  return [
    `  ${colors.dim(localTime(action.at))}  ${actorName(action)}  ${renderGuardDecision(action.guard)}`,
    `    ${clipped(oneLine(callText(action)), 200)}`,
    ...eventBreaches(action).map(({ reason }) => colors.dim(wrapped(reason, 4))),
    ...(action.diff ? [diffText(action.diff).replace(/^/gm, "    ")] : []),
  ].join("\n");
}

function diffText({ patch, truncated }: ActionDiff): string {
  const painted = patch.trimEnd().replace(/^[+-].*/gm, (line) => (line[0] === "+" ? colors.green : colors.red)(line));
  return truncated ? `${painted}\n${colors.dim("This diff is cut short.")}` : painted;
}
