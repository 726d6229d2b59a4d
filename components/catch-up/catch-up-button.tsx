import type { ReactNode } from "react";

export function CatchUpButton(): ReactNode {
  return null;
}
