import { useEffect, type ReactNode } from "react";
import { useAllNeeds } from "@/components/panels/needs-you/use-needs";
import { useNotifications } from "@/components/screens/needs-you/notifications";

/** What reaches a person who is looking elsewhere: the tab's title and icon, and the desktop's notifications. */
export function TabTitle({ name }: { name: string | undefined }): ReactNode {
  const needs = useAllNeeds();
  const count = needs.length;
  useNotifications(needs);

  useEffect(() => {
    const link = document.querySelector<HTMLLinkElement>("link[rel=icon]");
    if (!link || count === 0) return undefined;
    const usual = link.href;
    link.href = iconFor(count);
    return () => {
      link.href = usual;
    };
  }, [count]);

  return <title>{`${count > 0 ? `(${count}) ` : ""}${name ? `${name} · ` : ""}Holdpoint`}</title>;
}

function iconFor(count: number): string {
  const [text, size] = count > 99 ? ["99+", 16] : [count, count > 9 ? 21 : 26];
  return `data:image/svg+xml,${encodeURIComponent(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#f5b83d"/><text x="16" y="16" dy=".36em" text-anchor="middle" font-family="system-ui,sans-serif" font-size="${size}" font-weight="700" fill="#1a1b1f">${text}</text></svg>`,
  )}`;
}
