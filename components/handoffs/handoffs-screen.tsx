import type { ReactNode } from "react";

export function HandoffsScreen(): ReactNode {
  return null;
}
