import type { ReactNode } from "react";
import { useFeed } from "@/components/store/context";

export function TabTitle(): ReactNode {
  const name = useFeed((feed) => feed.snapshot?.state.info.name);
  return <title>{name ? `${name} · Holdpoint` : "Holdpoint"}</title>;
}
