import colors from "picocolors";
import { formatAge } from "@/lib/base/age";
import { clipped } from "@/lib/base/words";
import type { Status } from "@/lib/commands/status";
import { KINDS, type Need } from "@/lib/views/needs/need";
import { renderQuestion } from "./approvals";
import { indented, paragraphs, quoted, table } from "./layout";
import type { Renderers } from "./renderer";

export const statusRenderers: Renderers<"status" | "dismiss"> = {
  status: { text: renderStatus },
  dismiss: { text: (needs) => needs.map(({ reason }) => `Dismissed: ${reason}`).join("\n") },
};

function renderStatus({ at, count, needs, open, stuck }: Status): string {
  const listed = new Set(needs.map(({ task }) => task?.name));
  const others = stuck.filter(({ name }) => !listed.has(name));
  return paragraphs(
    colors.bold(count > 0 ? `Needs you: ${count}` : "Nothing needs you."),
    ...needs.map((need) => renderNeed(need, Date.parse(at))),
    others.length > 0 &&
      table(
        others.map(({ id, title, text }) => [id, clipped(title, 40), text]),
        ["STUCK", "TITLE", "WHY"],
      ),
    colors.dim(`Open tasks: ${open.inbox} in inbox, ${open.active} active, ${open.review} in review`),
  );
}

function renderNeed({ kind, reason, detail, since, actions, approval }: Need, now: number): string {
  const head = [colors.yellow(KINDS[kind]), colors.dim(formatAge(since, now)), reason].join("  ");
  const ways = table(actions.map(({ label, line }) => [colors.dim(label), line]));
  if (approval) return `${head}\n${indented(`${renderQuestion(approval)}\n${ways}`)}`;
  return `${head}\n${indented(detail ? `${quoted(clipped(detail, 160))}\n${ways}` : ways)}`;
}
