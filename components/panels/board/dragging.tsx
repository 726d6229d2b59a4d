import {
  DndContext,
  DragOverlay,
  MouseSensor,
  pointerWithin,
  TouchSensor,
  useDndContext,
  useDroppable,
  useSensor,
  useSensors,
  type Active,
  type Announcements,
  type Over,
} from "@dnd-kit/core";
import clsx from "clsx";
import { Archive, Ban } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { propose } from "@/components/panels/judgments/proposal";
import { useClient } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { STAGES, type Stage } from "@/lib/fcop/envelope";
import { shortId } from "@/lib/fcop/names";
import { resolveDrop, type Drop } from "@/lib/views/board/drop";
import type { TaskCard } from "@/lib/views/tasks/views";

/** A click stays a click, and a finger scrolls unless it first rests on the card. */
const BY_MOUSE = { activationConstraint: { distance: 6 } };
const BY_TOUCH = { activationConstraint: { delay: 350, tolerance: 8 } };
const SIDEWAYS_ONLY = { threshold: { x: 0.1, y: 0 } };

/** The form or the notice that follows a drop speaks for itself. */
const silence = (): undefined => undefined;
const UNANNOUNCED: Announcements = {
  onDragStart: silence,
  onDragOver: silence,
  onDragEnd: silence,
  onDragCancel: silence,
};

function draggedCard(active: Active | null): TaskCard | undefined {
  return active?.data.current?.card as TaskCard | undefined;
}

function dropStage(over: Over | null, card: TaskCard): Stage | undefined {
  return STAGES.find((stage) => stage === over?.id && stage !== card.stage);
}

/** A drop moves nothing. It opens the form of the action that would, or says why there is none. */
export function Dragging({
  onSelect,
  children,
}: {
  onSelect: (card: TaskCard) => void;
  children: ReactNode;
}): ReactNode {
  const client = useClient();
  const sensors = useSensors(useSensor(MouseSensor, BY_MOUSE), useSensor(TouchSensor, BY_TOUCH));
  // Kept apart from its element, which is gone once the card scrolls out of the virtualised window.
  const held = useRef<TaskCard>(undefined);
  const [obstacle, setObstacle] = useState<string | null>(null);

  // The notice lasts until the reader does anything else.
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => setObstacle(null), listening);
    return () => listening.abort();
  }, []);

  async function drop(card: TaskCard | undefined, over: Over | null): Promise<void> {
    const to = card && dropStage(over, card);
    if (!to) return;
    const reply = await client.call("task show", { task: card.path });
    const outcome: Drop = reply.ok ? resolveDrop(reply.result, to) : { obstacle: reply.error.message };
    if ("obstacle" in outcome) return setObstacle(outcome.obstacle);
    onSelect(card);
    propose(card.path, outcome.action);
  }

  return (
    <DndContext
      id="board"
      sensors={sensors}
      collisionDetection={pointerWithin}
      autoScroll={SIDEWAYS_ONLY}
      accessibility={{ announcements: UNANNOUNCED, screenReaderInstructions: { draggable: "" } }}
      onDragStart={({ active }) => {
        held.current = draggedCard(active);
      }}
      onDragEnd={({ over }) => void drop(held.current, over)}
    >
      {children}
      <DragOverlay dropAnimation={null}>
        <Held />
      </DragOverlay>
      {obstacle && (
        <div
          role="alert"
          className="absolute inset-x-3 bottom-3 flex items-center gap-2 rounded-lg border bg-raised px-3 py-2 shadow-xl"
        >
          <Ban className="text-muted" />
          <p className="min-w-0 flex-1 wrap-anywhere">{obstacle}</p>
        </div>
      )}
    </DndContext>
  );
}

function Held(): ReactNode {
  const { active, over } = useDndContext();
  const [card] = useState(draggedCard(active));
  return card && <Ghost card={card} to={dropStage(over, card)} />;
}

/** Says what letting go would do. */
function Ghost({ card, to }: { card: TaskCard; to: Stage | undefined }): ReactNode {
  const { result: detail } = useQuery("task show", { task: card.path }, card.revision);
  const outcome = detail && to && resolveDrop(detail, to);
  return (
    <div
      data-dragged
      className="mx-1 grid cursor-grabbing grid-cols-1 gap-1 rounded-lg border border-line-strong bg-raised px-2.5 py-2 shadow-xl"
    >
      <span className="text-2xs font-medium text-muted">{shortId(card.id)}</span>
      <span className="line-clamp-3 leading-snug font-medium wrap-anywhere">{card.title}</span>
      {outcome &&
        ("action" in outcome ? (
          <span className="text-xs font-semibold text-accent">Drop to {outcome.action}…</span>
        ) : (
          <span className="text-2xs text-muted">{outcome.obstacle}</span>
        ))}
    </div>
  );
}

/** Stands in for the Archive column, which is not drawn while it is empty. */
export function ArchiveTray(): ReactNode {
  const { active } = useDndContext();
  return draggedCard(active)?.stage === "done" && <Tray />;
}

function Tray(): ReactNode {
  const { setNodeRef, isOver } = useDroppable({ id: "archive" });
  return (
    <div
      ref={setNodeRef}
      data-tray
      className={clsx(
        "m-3 flex h-14 shrink-0 items-center justify-center gap-2 rounded-lg border border-dashed font-medium",
        isOver ? "border-accent bg-accent-wash text-accent" : "border-line-strong text-muted",
      )}
    >
      <Archive />
      Archive
    </div>
  );
}
