import type { ReactNode } from "react";

export function CreateButton(): ReactNode {
  return null;
}
