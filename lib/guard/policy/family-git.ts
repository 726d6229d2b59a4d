import type { CommandFamily } from "./family";

export const GIT_OPTIONS = "-C -c --git-dir --work-tree --namespace";

export const GIT: CommandFamily[] = [
  {
    programs: "git",
    valued: GIT_OPTIONS,
    rows: [
      { rule: "unseen_code", with: /^(alias\.\S+|core\.(sshCommand|fsmonitor))=/i },
      { rule: "publish", on: "push send-pack subtree.push lfs.push svn.dcommit" },
      { rule: "send", on: "send-email" },
      { rule: "credentials", on: "credential credential-store" },
      { rule: "daemon", on: "daemon instaweb maintenance.start" },
      { rule: "read", on: "clean", with: /^(-[dfxXq]*n[dfxXq]*|--dry-run)$/ },
      { rule: "clean_ignored", on: "clean", with: /^-[a-zA-Z]*[xX]/ },
      { rule: "clean_ignored", on: "stash", with: /^(-[kuq]*a[kuq]*|--all)$/ },
      { rule: "history", on: "filter-branch filter-repo prune stash.clear reflog.expire reflog.delete" },
      { rule: "unseen_code", on: "submodule.foreach bisect.run" },
      { rule: "unseen_code", on: "rebase", with: /^(-x|--exec)/ },
      { rule: "read", on: "config", with: /^(-l|--list|--get.*|get|list)$/ },
      { rule: "read", on: "config.user.name config.user.email", bare: true },
      { rule: "system", on: "config", with: /^(--global|--system|core\.hooksPath|alias\..*)$/i },
      { rule: "git", on: "branch", with: /^(-u|--set-upstream-to.*|--unset-upstream)$/ },
      { rule: "read", on: "branch tag remote", bare: true },
      { rule: "read", on: "branch tag", with: /^(-l|--list|--contains|--merged|--no-merged|--points-at)$/ },
      {
        rule: "read",
        on: `blame cat-file check-attr check-ignore cherry count-objects describe diff diff-files diff-index diff-tree
          for-each-ref fsck grep hash-object help log ls-files ls-remote ls-tree merge-base merge-tree name-rev
          range-diff reflog remote.get-url remote.show rev-list rev-parse shortlog show show-branch show-ref
          stash.list stash.show status submodule.status var verify-commit version whatchanged worktree.list`,
      },
      {
        rule: "git",
        on: `add am apply archive bisect branch bundle checkout cherry-pick clean clone commit config fetch
          format-patch gc init lfs merge mv notes pull rebase remote rerere reset restore revert rm sparse-checkout
          checkout-index read-tree stash submodule switch symbolic-ref tag update-index update-ref worktree write-tree`,
      },
      { rule: "read", bare: true },
    ],
  },
  {
    programs: "gh glab",
    valued: "-R --repo",
    rows: [
      { rule: "credentials", on: "auth.token auth.login auth.logout auth.refresh secret ssh-key gpg-key" },
      { rule: "credentials", on: "auth", with: /^(-t|--show-token)$/ },
      { rule: "send", on: "api", with: /^(-[fF]|--(raw-)?field|--input|(-X|--method=)?(POST|PUT|PATCH|DELETE)$)/i },
      {
        rule: "read",
        on: `api auth.status search status issue.list issue.view issue.status pr.list pr.view pr.diff pr.checks
          pr.status mr.list mr.view mr.diff release.list release.view repo.list repo.view run.list run.view run.watch
          workflow.list workflow.view label.list`,
      },
      { rule: "git", on: "pr.checkout mr.checkout repo.clone" },
      { rule: "fetch", on: "run.download release.download" },
      { rule: "publish", on: "release pr.create pr.merge mr.create mr.merge repo.create gist.create" },
      { rule: "send" },
    ],
  },
];
