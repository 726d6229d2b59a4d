import { useEffect, useState } from "react";
import { type Answer, useQuery } from "@/components/store/use-query";
import type { IssueDetail } from "@/lib/commands/tasks";

const REFRESH_MS = 2000;

/** Closed issues and bodies are no part of the live state, so the view asks for them while it is open. */
export function useIssues(revision: string): Answer<IssueDetail[]> & { refresh: () => void } {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTurn((last) => last + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return {
    ...useQuery("issue list", { all: true }, `${turn} ${revision}`),
    refresh: () => setTurn((last) => last + 1),
  };
}
