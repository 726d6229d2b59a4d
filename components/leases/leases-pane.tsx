import type { ReactNode } from "react";

export function LeasesPane(): ReactNode {
  return null;
}
