import type { ReactNode } from "react";

export function ActionsPane(): ReactNode {
  return null;
}
