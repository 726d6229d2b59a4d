import { Refusal } from "@/lib/base/refusal";
import { commandCandidates, commitCandidates, envelopeCandidates } from "@/lib/views/search/candidates";
import { type Candidate, find, type HitKind } from "@/lib/views/search/hits";
import { completions } from "@/lib/views/search/paths";
import { holdsAll, splitQuery } from "@/lib/views/search/terms";
import type { Context } from "@/server/context/context";
import { recentCommits } from "@/server/git/listing";
import { GitError } from "@/server/git/run";
import { listWorktree } from "@/server/git/working-files";
import { shellHistory } from "@/server/store/shell-history";
import type { Handlers } from "./define";

const MAX_COMMITS = 5000;
const MAX_COMPLETIONS = 7;

export const searchHandlers: Handlers<"search" | "search paths" | "task defaults"> = {
  async search({ words, kind: kinds, limit }, context) {
    const { workspace, project } = context;
    const terms = splitQuery(words.join(" "));
    if (terms.length === 0) throw new Refusal("usage", "Give a word or an id to search for.");
    const wants = (kind: HitKind): boolean => kinds.length === 0 || kinds.includes(kind);
    const { commits, gaps } = wants("commit") ? await readCommits(context) : { commits: [], gaps: [] };
    const ran = wants("command") ? shellHistory(project, (command) => holdsAll(command, terms)) : [];
    const envelopes = envelopeCandidates(workspace).filter(({ kind }) => wants(kind));
    return { ...find([...envelopes, ...commits, ...commandCandidates(ran, workspace)], terms, limit), gaps };
  },

  "search paths": async ({ typed }, { observer, session }) =>
    observer.repository ? completions(await listWorktree(session.worktree), typed, MAX_COMPLETIONS) : [],

  "task defaults"(_input, { workspace: { settings }, observer }) {
    const { commit, untouched, checks = Object.keys(settings.checks), verify_by } = settings.contract;
    const hasGit = observer.repository !== null;
    return {
      contract: { commit: commit && hasGit, files: [], untouched, checks, verify_by },
      checks: Object.entries(settings.checks).map(([name, { run }]) => ({ name, run })),
    };
  },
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
