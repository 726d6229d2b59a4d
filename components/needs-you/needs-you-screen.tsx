import type { ReactNode } from "react";

export function NeedsYouScreen(): ReactNode {
  return null;
}
