import type { ReactNode } from "react";

export function TrendsScreen(): ReactNode {
  return null;
}
