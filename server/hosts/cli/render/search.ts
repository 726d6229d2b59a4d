import colors from "picocolors";
import { capitalised, clipped, shortHash } from "@/lib/base/words";
import type { Findings, Hit } from "@/lib/views/search/hits";
import { renderExit } from "./activity";
import { localTime, paragraphs, table } from "./layout";
import type { Renderers } from "./renderer";

export const searchRenderers: Renderers<"search" | "search paths" | "task defaults"> = {
  search: { text: renderFindings },
  "search paths": { text: (paths) => paths.join("\n") },
  "task defaults": { text: (defaults) => JSON.stringify(defaults) },
};

function renderFindings({ hits, totals, gaps }: Findings): string {
  const groups = [...new Set(hits.map(({ kind }) => kind))].map((kind) => {
    const shown = hits.filter((hit) => hit.kind === kind);
    const more = totals[kind] > shown.length && `${shown.length} of ${totals[kind]}; --limit shows more`;
    const heading = `${colors.bold(`${capitalised(kind)}s`)} ${colors.dim(more || totals[kind])}`;
    return `${heading}\n${table(shown.flatMap(hitRows))}`;
  });
  return paragraphs(hits.length === 0 && "Nothing matches.", ...groups, ...gaps.map((gap) => colors.yellow(gap)));
}

function hitRows({ kind, id, title, excerpt, state, exit, by, at, task }: Hit): string[][] {
  const name = kind === "command" ? localTime(at) : kind === "commit" ? shortHash(id) : id;
  const owner = kind !== "task" && task ? `  ${colors.dim(task.id)}` : "";
  const row = [name, exit ? `${by} ${renderExit(exit)}` : (state ?? by), clipped(title, 100) + owner];
  return excerpt ? [row, ["", "", colors.dim(excerpt)]] : [row];
}
