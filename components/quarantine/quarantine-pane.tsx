import type { ReactNode } from "react";

export function QuarantinePane(): ReactNode {
  return null;
}
