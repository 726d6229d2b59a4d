import type { FocusEvent, ReactNode } from "react";
import { useStore } from "zustand";
import type { SocketConnection } from "@/components/store/connection";
import { Caption } from "./caption";
import { Controls } from "./controls";
import { Spotlight } from "./spotlight";

/** The narrator's bar, above the ordinary dashboard. */
export default function DemoFrame({
  connection,
  children,
}: {
  connection: SocketConnection;
  children: ReactNode;
}): ReactNode {
  const demo = useStore(connection.demo);
  const isLive = useStore(connection.serving, ({ link }) => link === "live");
  if (!demo) return children;

  /** Nobody should be overtaken by a script while writing a reason, or looking into another tab or view. */
  function holdForViewer({ target }: FocusEvent): void {
    if (target.closest("form, nav, [role=tab]")) connection.direct({ type: "hold" });
  }

  return (
    <div className="flex flex-col lg:h-dvh lg:min-h-180">
      <section
        aria-label="Demo"
        aria-busy={demo.busy}
        data-turn={demo.turn}
        className="top-0 z-20 shrink-0 border-b bg-accent-wash max-lg:sticky"
      >
        <fieldset disabled={!isLive} className="flex min-w-0 gap-x-8 gap-y-2 px-4 pt-2 pb-1.5 max-lg:flex-col">
          <Caption demo={demo} direct={connection.direct} />
          <Controls demo={demo} direct={connection.direct} />
        </fieldset>
        <div aria-hidden className="h-0.5">
          {demo.dwellMs !== null && (
            <div
              key={`${demo.turn} ${demo.dwellMs}`}
              style={{ transitionDuration: `${demo.dwellMs}ms` }}
              className="h-full origin-left scale-x-100 bg-accent transition-transform ease-linear starting:scale-x-0"
            />
          )}
        </div>
      </section>
      <Spotlight key={demo.turn} cue={demo.cue} />
      <div onFocus={holdForViewer} className="min-h-0 flex-1 lg:*:h-full! lg:*:min-h-0!">
        {children}
      </div>
    </div>
  );
}
