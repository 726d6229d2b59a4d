import type { ReactNode } from "react";

export function IssuesScreen(): ReactNode {
  return null;
}
