import clsx from "clsx";
import { useRef, useState, type MouseEvent, type ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from "react-resizable-panels";
import { ActivityPanel } from "@/components/panels/activity/activity-panel";
import { FirstRun } from "@/components/panels/first-run/first-run";
import { NeedsYou } from "@/components/panels/needs-you/needs-you";
import { SeatsPanel } from "@/components/panels/seats/seats-panel";
import { useIsAtLeast } from "@/components/ui/use-media";

/** Stretches a pane's one child over it. */
const FILLED = "grid grid-cols-1 grid-rows-1 overflow-hidden!";
/** In hundredths of the height that the panes share. */
const STREAM = { usual: 28, tall: 62 };

interface PanesProps {
  /** The selected task's name. */
  selected: string | null;
  board: ReactNode;
  /** The selected task, which has the window's whole height. */
  children: ReactNode;
}

/** Side by side where there is room, and stacked where there is not. */
export function Panes(props: PanesProps): ReactNode {
  return useIsAtLeast("lg") ? <SideBySide {...props} /> : <Stacked {...props} />;
}

function SideBySide({ selected, board, children }: PanesProps): ReactNode {
  const hasRail = useIsAtLeast("xl");
  const remembered = useDefaultLayout({ id: "board-and-task", onlySaveAfterUserInteractions: true });
  return (
    <Group
      defaultLayout={remembered.defaultLayout}
      onLayoutChanged={remembered.onLayoutChanged}
      className="min-h-0 flex-1"
    >
      <Panel
        id="board-pane"
        defaultSize={hasRail ? "62%" : "56%"}
        minSize="30rem"
        className="flex flex-col overflow-hidden!"
      >
        <NeedsYou />
        <FirstRun />
        <div className="flex min-h-0 flex-1 bg-canvas max-xl:flex-col">
          <SeatsPanel />
          <AboveStream task={selected}>{board}</AboveStream>
        </div>
      </Panel>
      <Edge label="Resize the board" className="w-px" />
      <Panel id="task-pane" minSize="24rem" className={FILLED}>
        {children}
      </Panel>
    </Group>
  );
}

function Stacked({ selected, board, children }: PanesProps): ReactNode {
  const task = useRef<HTMLDivElement>(null);

  // The task lies below the fold, so a tap on its card would seem to do nothing.
  function revealTask({ target }: MouseEvent): void {
    if (target instanceof Element && target.closest("[data-task], [data-need] a")) task.current?.scrollIntoView();
  }

  return (
    <AboveStream task={selected}>
      <div onClickCapture={revealTask} className="border-b bg-canvas">
        <NeedsYou />
        <FirstRun />
        <SeatsPanel />
        <div className="flex h-[min(26rem,60dvh)] flex-col">{board}</div>
      </div>
      <div ref={task} className="grid min-h-[50dvh] flex-1 grid-cols-1">
        {children}
      </div>
    </AboveStream>
  );
}

/** `task` is the selected task's name. */
export function AboveStream({ task, children }: { task: string | null; children: ReactNode }): ReactNode {
  const isWide = useIsAtLeast("lg");
  const remembered = useDefaultLayout({ id: "stream" });
  const pane = usePanelRef();
  const [isTall, setIsTall] = useState(false);

  if (!isWide) {
    return (
      <>
        {children}
        <div className={clsx(FILLED, "shrink-0 border-t", isTall ? "h-[85dvh]" : "h-[50dvh]")}>
          <ActivityPanel task={task} isTall={isTall} onResize={() => setIsTall(!isTall)} />
        </div>
      </>
    );
  }
  return (
    <Group
      orientation="vertical"
      defaultLayout={remembered.defaultLayout}
      onLayoutChanged={remembered.onLayoutChanged}
      className="min-h-0 min-w-0 flex-1"
    >
      <Panel id="work-pane" minSize="25%" className={FILLED}>
        {children}
      </Panel>
      <Edge label="Resize the stream" className="h-px" />
      <Panel
        id="stream-pane"
        panelRef={pane}
        defaultSize={`${STREAM.usual}%`}
        minSize="5rem"
        onResize={({ asPercentage }) => setIsTall(asPercentage > (STREAM.usual + STREAM.tall) / 2)}
        className={FILLED}
      >
        <ActivityPanel
          task={task}
          isTall={isTall}
          onResize={() => pane.current?.resize(`${isTall ? STREAM.usual : STREAM.tall}%`)}
        />
      </Panel>
    </Group>
  );
}

function Edge({ label, className }: { label: string; className: string }): ReactNode {
  return (
    <Separator
      aria-label={label}
      className={clsx(
        "relative z-1 bg-line ring-accent data-[separator=active]:bg-accent data-[separator=active]:ring-1",
        "focus-visible:bg-accent focus-visible:outline-offset-0 data-[separator=hover]:bg-accent data-[separator=hover]:ring-1",
        className,
      )}
    />
  );
}
