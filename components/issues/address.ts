/** Real workspaces repeat ids, so `path` may be given to say which file is meant. */
export function searchForIssue(id: string, path?: string | null): string {
  return `?${new URLSearchParams({ view: "issues", issue: id, ...(path && { at: path }) }).toString()}`;
}
