import type { ReactNode } from "react";

export function NeedsCount(): ReactNode {
  return null;
}
