import { useEffect, type ReactNode } from "react";
import { navigate, searchWith } from "@/components/store/address";
import type { Cue, Panel } from "@/lib/api/demo";

/** The panels know nothing of the demo. They are found as a screen reader finds them, by name. */
const PANELS: Record<Panel, string> = {
  board: '[aria-label="Board"]',
  seats: '[aria-label="Seats"]',
  conflicts: '[aria-label="Needs you"]',
  standing: "div:has(> dl > [data-standing])",
  evidence: 'section[aria-label="Evidence"]',
  judgments: 'section[aria-label="Judgments"]',
  checks: 'section[aria-label="Checks"]',
  activity: '[aria-label="Activity"]',
};

/** These have no padding of their own, so their ring goes outside. */
const UNPADDED: readonly Panel[] = ["evidence", "judgments", "checks"];
const SETTLING_MS = 1500;

/** Selects the cue's task, and rings the panel that it speaks of. */
export function Spotlight({ cue: { task, look } }: { cue: Cue }): ReactNode {
  useEffect(() => navigate("replaceState", searchWith("", "task", task ?? null)), [task]);

  useEffect(() => {
    if (!look) return undefined;
    const reveal = (): void => document.querySelector(PANELS[look])?.scrollIntoView({ block: "nearest" });
    // The panel's content follows the cue by a moment. After that, the scrolling is the viewer's.
    const changes = new MutationObserver(reveal);
    changes.observe(document.body, { childList: true, subtree: true });
    const timer = setTimeout(() => changes.disconnect(), SETTLING_MS);
    reveal();
    return () => {
      clearTimeout(timer);
      changes.disconnect();
    };
  }, [look]);

  if (!look) return null;
  const offset = UNPADDED.includes(look) ? 5 : -2;
  return (
    <style>{`${PANELS[look]} {
      outline: 2px solid var(--color-accent); outline-offset: ${offset}px; border-radius: 6px; scroll-margin: 44px 0 10px;
      @media (width < 64rem) { scroll-margin-top: 18rem; }
    }`}</style>
  );
}
