import colors from "picocolors";
import { eventBreaches } from "@/lib/activity/breaches";
import { UNBOUND } from "@/lib/base/actor";
import { EVERY_COLOUR } from "@/lib/base/colours";
import { clipped, count, oneLine } from "@/lib/base/words";
import {
  type ActionDiff,
  type ActionList,
  callText,
  type ListedAction,
  MODE_SENTENCES,
} from "@/lib/history/insights/actions";
import type { Collision } from "@/lib/sharing/collisions/collisions";
import { indented, localTime, paragraphs, table, wrapped } from "./layout";
import type { Renderers } from "./renderer";
import { renderVerdict } from "./verdicts";

export const actionRenderers: Renderers<"actions" | "action diff" | "collisions"> = {
  actions: {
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
  },
  "action diff": { text: diffText },
  collisions: { text: collisionsText },
};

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
    `  ${colors.dim(localTime(action.at))}  ${actorName(action)}  ${renderVerdict(action.guard)}`,
    `    ${clipped(oneLine(callText(action)), 200)}`,
    ...eventBreaches(action).map(({ reason }) => colors.dim(wrapped(reason, 4))),
    ...(action.diff ? [diffText(action.diff).replace(/^/gm, "    ")] : []),
  ].join("\n");
}

function diffText({ patch, truncated }: ActionDiff): string {
  const painted = patch.trimEnd().replace(/^[+-].*/gm, (line) => (line[0] === "+" ? colors.green : colors.red)(line));
  return truncated ? `${painted}\n${colors.dim("This diff is cut short.")}` : painted;
}
