import { useWorkspace } from "@/components/store/context";
import { useNow } from "@/components/store/use-now";
import { type Answer, useQuery } from "@/components/store/use-query";
import type { IssueDetail } from "@/lib/commands/tasks";

/** The live state tells when an issue opens or closes. An edit of a body shows at the clock's next tick. */
export function useIssues(wanted: string | null): Answer<IssueDetail[]> {
  const open = useWorkspace((state) => state.docket.issues);
  return useQuery("issue list", { all: true }, JSON.stringify([open, wanted, useNow()]));
}
