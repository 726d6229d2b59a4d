import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Segmented } from "@/components/ui/segmented";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { Axis } from "@/lib/history/replay/axis";
import type { Mark } from "@/lib/history/replay/marks";
import { type Player, SPEEDS } from "./use-player";

const SPEED_SEGMENTS = SPEEDS.map((value) => ({ value, label: `${value}×` }));
const KEY_NAMES: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };

export function Transport({ axis, marks, player }: { axis: Axis; marks: readonly Mark[]; player: Player }): ReactNode {
  const { at, playing, seek, visit } = player;
  const previous = marks.findLast((mark) => mark.at < at);
  const next = marks.find((mark) => mark.at > at);
  useShortcut("Home", () => seek(axis.start));
  useShortcut("End", () => seek(axis.end));

  return (
    <>
      <div className="flex items-center gap-0.5">
        <Control label="Previous mark" shortcut="[" icon={SkipBack} onPress={previous && (() => visit(previous))} />
        <Control
          label="Step back"
          shortcut="ArrowLeft"
          icon={ChevronLeft}
          onPress={at > axis.start ? () => seek(axis.before(at)) : undefined}
        />
        <Control
          label={playing ? "Pause the replay" : "Play"}
          shortcut=" "
          icon={playing ? Pause : Play}
          primary
          onPress={player.toggle}
        />
        <Control
          label="Step forward"
          shortcut="ArrowRight"
          icon={ChevronRight}
          onPress={at < axis.end ? () => seek(axis.after(at)) : undefined}
        />
        <Control label="Next mark" shortcut="]" icon={SkipForward} onPress={next && (() => visit(next))} />
      </div>
      <Segmented label="Speed" segments={SPEED_SEGMENTS} value={player.speed} onChange={player.setSpeed} />
    </>
  );
}

interface ControlProps {
  label: string;
  shortcut: string;
  icon: LucideIcon;
  primary?: boolean;
  /** Absent where there is nowhere to go. */
  onPress: (() => void) | undefined;
}

function Control({ label, shortcut, icon: Icon, primary, onPress }: ControlProps): ReactNode {
  useShortcut(shortcut, () => onPress?.());
  return (
    <Button
      variant={primary ? "primary" : "quiet"}
      size="icon"
      aria-label={label}
      title={`${label} (${KEY_NAMES[shortcut] ?? shortcut})`}
      disabled={!onPress}
      // Without the focus, Space still plays after a click here.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onPress}
    >
      <Icon />
    </Button>
  );
}
