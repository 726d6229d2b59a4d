import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from "react-resizable-panels";
import { ActivityPanel } from "@/components/panels/activity/activity-panel";
import { useIsAtLeast } from "@/components/ui/use-media";

/** Stretches a pane's one child over it. */
const FILLED = "grid grid-cols-1 grid-rows-1 overflow-hidden!";
/** In hundredths of the height that the panes share. */
const STREAM = { usual: 25, tall: 62 };

/** Side by side where there is room, and stacked where there is not. */
export function Columns({ seats, board, task }: Record<"seats" | "board" | "task", ReactNode>): ReactNode {
  const isWide = useIsAtLeast("lg");
  const hasRail = useIsAtLeast("xl");
  const isRoomy = useIsAtLeast("2xl");
  const id = hasRail ? "three-columns" : "two-columns";
  const remembered = useDefaultLayout({ id, onlySaveAfterUserInteractions: true });

  if (!isWide) {
    return (
      <div className="grid flex-1 grid-cols-1">
        <div className="flex h-160 flex-col border-b bg-canvas">
          {seats}
          {board}
        </div>
        {task}
      </div>
    );
  }
  return (
    <Group key={id} defaultLayout={remembered.defaultLayout} onLayoutChanged={remembered.onLayoutChanged}>
      {hasRail && (
        <>
          <Panel
            id="seats-pane"
            defaultSize="13rem"
            minSize="11rem"
            maxSize="40%"
            groupResizeBehavior="preserve-pixel-size"
            className={clsx(FILLED, "bg-canvas *:w-auto! *:border-0!")}
          >
            {seats}
          </Panel>
          <Edge label="Resize the seats" className="w-px" />
        </>
      )}
      <Panel
        id="board-pane"
        defaultSize={isRoomy ? "42%" : "33.5rem"}
        minSize="18rem"
        className="flex flex-col overflow-hidden! bg-canvas"
      >
        {!hasRail && seats}
        {board}
      </Panel>
      <Edge label="Resize the board" className="w-px" />
      <Panel id="task-pane" minSize="24rem" className={FILLED}>
        {task}
      </Panel>
    </Group>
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
      className="min-h-0 flex-1"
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
