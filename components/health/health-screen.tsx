import type { ReactNode } from "react";

export function HealthScreen(): ReactNode {
  return null;
}
