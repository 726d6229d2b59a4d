import colors from "picocolors";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { capitalised, clipped, shortHash } from "@/lib/base/words";
import { commandCandidates, commitCandidates, envelopeCandidates } from "@/lib/views/search/candidates";
import {
  type Candidate,
  find,
  type Findings,
  type Hit,
  HIT_KINDS,
  type HitKind,
  LONGEST_QUERY,
} from "@/lib/views/search/hits";
import { holdsAll, splitQuery } from "@/lib/views/search/terms";
import { renderExit } from "@/server/commands/text/activity";
import { localTime, paragraphs, table } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { recentCommits } from "@/server/git/listing";
import { GitError } from "@/server/git/run";
import { shellHistory } from "@/server/store/shell-history";
import { defineCommand } from "./define";

const MAX_COMMITS = 5000;

export const searchCommands = {
  search: defineCommand({
    summary: "Find tasks, reports, issues, commits and the commands that agents ran",
    details: [
      "Words match inside words, in any order, and case and accents are ignored. Double quotes make a phrase. Ids " +
        "rank first, then titles, then bodies. The latest 5,000 commits are searched. To search what commands " +
        "printed, use `holdpoint activity --search`.",
    ],
    example: "holdpoint search retry webhook --kind commit",
    section: "see",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      words: z.array(z.string().max(LONGEST_QUERY)).min(1).max(32).describe("words that must all be there, or an id"),
      kind: z
        .array(z.enum(HIT_KINDS))
        .default([])
        .describe(`only this kind: ${HIT_KINDS.join(", ")}`),
      limit: z.int().min(1).max(200).default(10).describe("the most of each kind"),
    }),
    positional: ["words"],
    reads: ({ envelopes }) => [envelopes.all("TASK"), envelopes.all("REPORT")],
    async run({ words, kind: kinds, limit }, context): Promise<Findings> {
      const { workspace, project } = context;
      const terms = splitQuery(words.join(" "));
      if (terms.length === 0) throw new Refusal("usage", "Give a word or an id to search for.");
      const wants = (kind: HitKind): boolean => kinds.length === 0 || kinds.includes(kind);
      const { commits, gaps } = wants("commit") ? await readCommits(context) : { commits: [], gaps: [] };
      const ran = wants("command") ? shellHistory(project, (command) => holdsAll(command, terms)) : [];
      const envelopes = envelopeCandidates(workspace).filter(({ kind }) => wants(kind));
      return { ...find([...envelopes, ...commits, ...commandCandidates(ran, workspace)], terms, limit), gaps };
    },
    text: renderFindings,
  }),
};

/** A repository that git cannot read hides no task, and is not taken for one without matches. */
async function readCommits({
  observer,
  project,
  workspace,
}: Context): Promise<{ commits: Candidate[]; gaps: string[] }> {
  try {
    const logged = observer.repository ? await recentCommits(project.root, MAX_COMMITS + 1) : [];
    const gaps = logged.length > MAX_COMMITS ? [`Only the latest ${MAX_COMMITS} commits were searched.`] : [];
    return { commits: commitCandidates(logged.slice(0, MAX_COMMITS), workspace), gaps };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return { commits: [], gaps: [`Commits were not searched: ${error.message}`] };
  }
}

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
